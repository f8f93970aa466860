variable "enabled" {
  default = true
}

resource "aws_ecs_service" "unscaled" {
  name          = "unscaled"
  cluster       = "main"
  desired_count = 2
}

resource "aws_ecs_service" "ignores_all" {
  name          = "ignores_all"
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = all
  }
}

resource "aws_appautoscaling_target" "ignores_all" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.ignores_all.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "pinned" {
  name          = "pinned"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "pinned" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.pinned.name}"
  min_capacity       = 2
  max_capacity       = 2
}

resource "aws_ecs_service" "switched_off" {
  name          = "switched_off"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "switched_off" {
  count = 0

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.switched_off.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "namesake" {
  name          = "namesake"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "in_another_cluster" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/other/namesake"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "fixed_twin" {
  count = var.enabled ? 0 : 1

  name          = "fixed_twin"
  cluster       = "main"
  desired_count = 2
}

resource "aws_ecs_service" "scaled_twin" {
  count = var.enabled ? 1 : 0

  name          = "scaled_twin"
  cluster       = "main"
  desired_count = 2

  lifecycle {
    ignore_changes = [desired_count]
  }
}

resource "aws_appautoscaling_target" "twins" {
  count = var.enabled ? 1 : 0

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${try(aws_ecs_service.scaled_twin[0].name, aws_ecs_service.fixed_twin[0].name)}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_dynamodb_table" "on_demand" {
  name         = "on_demand"
  hash_key     = "id"
  billing_mode = "PAY_PER_REQUEST"

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_appautoscaling_target" "on_demand" {
  service_namespace  = "dynamodb"
  scalable_dimension = "dynamodb:table:ReadCapacityUnits"
  resource_id        = "table/on_demand"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_autoscaling_group" "unset" {
  launch_configuration = "workers"
  min_size             = 1
  max_size             = 5
}

resource "aws_autoscaling_policy" "unset" {
  name                   = "grow"
  autoscaling_group_name = aws_autoscaling_group.unset.name
}

resource "aws_autoscaling_group" "unmanaged" {
  launch_configuration = "workers"
  min_size             = 1
  max_size             = 5
  desired_capacity     = 1
}

resource "aws_ecs_capacity_provider" "unmanaged" {
  name = "unmanaged"

  auto_scaling_group_provider {
    auto_scaling_group_arn = aws_autoscaling_group.unmanaged.arn
  }
}
