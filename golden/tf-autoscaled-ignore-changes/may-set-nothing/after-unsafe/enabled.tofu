resource "aws_ecs_service" "switched" {
  name          = "switched"
  desired_count = 2

  lifecycle {
    ignore_changes = [desired_count]
  }
}

resource "aws_appautoscaling_target" "switched" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.switched.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "switched" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.switched.resource_id
  policy_type        = "TargetTrackingScaling"

  lifecycle {
    enabled = var.on
  }
}
