resource "aws_ecs_service" "disabled" {
  name          = "disabled"
  desired_count = 2
}

resource "aws_appautoscaling_target" "disabled" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.disabled.name}"
  min_capacity       = 1
  max_capacity       = 10

  lifecycle {
    enabled = false
  }
}
