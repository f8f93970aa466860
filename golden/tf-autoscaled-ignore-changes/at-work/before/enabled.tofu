resource "aws_ecs_service" "together" {
  name          = "together"
  desired_count = 2

  lifecycle {
    enabled = var.on
  }
}

resource "aws_appautoscaling_target" "together" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.together.name}"
  min_capacity       = 1
  max_capacity       = 10

  lifecycle {
    enabled = var.on
  }
}

resource "aws_appautoscaling_policy" "together" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.together.resource_id
  policy_type        = "TargetTrackingScaling"

  lifecycle {
    enabled = var.on
  }
}
