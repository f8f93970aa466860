variable "enabled" {
  default = true
}

variable "apps" {
  default = { cart = { scaled = true }, search = { scaled = false } }
}

resource "aws_ecs_service" "optional" {
  name          = "optional"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "optional" {
  count = var.enabled ? 1 : 0

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.optional.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "some" {
  for_each = var.apps

  name          = each.key
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "some" {
  for_each = { for name, app in var.apps : name => app if app.scaled }

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.some[each.key].name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_dynamodb_table" "events" {
  name           = "events"
  hash_key       = "id"
  read_capacity  = 5
  write_capacity = 5

  attribute {
    name = "id"
    type = "S"
  }

  global_secondary_index {
    name            = "by-id"
    hash_key        = "id"
    projection_type = "ALL"
    read_capacity   = 5
    write_capacity  = 5
  }
}

resource "aws_appautoscaling_target" "writes" {
  service_namespace  = "dynamodb"
  scalable_dimension = "dynamodb:table:WriteCapacityUnits"
  resource_id        = "table/${aws_dynamodb_table.events.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_target" "index" {
  service_namespace  = "dynamodb"
  scalable_dimension = "dynamodb:index:ReadCapacityUnits"
  resource_id        = "table/${aws_dynamodb_table.events.name}/index/by-id"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "overridden" {
  name          = "overridden"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "overridden" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.overridden.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "writes" {
  name               = "track"
  policy_type        = "TargetTrackingScaling"
  service_namespace  = aws_appautoscaling_target.writes.service_namespace
  scalable_dimension = aws_appautoscaling_target.writes.scalable_dimension
  resource_id        = aws_appautoscaling_target.writes.resource_id

  target_tracking_scaling_policy_configuration {
    target_value = 70

    predefined_metric_specification {
      predefined_metric_type = "DynamoDBWriteCapacityUtilization"
    }
  }
}
