variable "enabled" {
  default = true
}

variable "prefix" {
  default = "shop"
}

locals {
  apps            = toset(["cart", "search"])
  api_resource_id = "service/main/${aws_ecs_service.api.name}"
}

resource "aws_ecs_service" "api" {
  name          = "api"
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = [
      task_definition, # deployed by the pipeline
      desired_count,
    ]
  }
}

resource "aws_appautoscaling_target" "api" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = local.api_resource_id
  min_capacity       = 1
  max_capacity       = 10
}

# With no desired_count, an apply scales it to 0.
resource "aws_ecs_service" "by_name" {
  name    = "${var.prefix}-mail"
  cluster = "main"

  lifecycle {
    ignore_changes = [desired_count]
  }
}

resource "aws_appautoscaling_target" "by_name" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = format("service/main/%s-mail", var.prefix)
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "apps" {
  for_each = local.apps

  name          = each.key
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = [desired_count]
  }
}

resource "aws_appautoscaling_target" "apps" {
  for_each = aws_ecs_service.apps

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${each.value.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "switched" {
  count = var.enabled ? 1 : 0

  name          = "switched"
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = [desired_count]
  }
}

resource "aws_appautoscaling_target" "switched" {
  count = var.enabled ? 1 : 0

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.switched[0].name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "worker" {
  name          = "worker"
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = [desired_count]
  }
}

module "worker_scaling" {
  source = "./scaling"

  service = aws_ecs_service.worker.name
}
