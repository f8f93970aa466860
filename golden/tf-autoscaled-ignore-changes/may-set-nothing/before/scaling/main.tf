variable "service" {}

variable "enabled" {
  default = true
}

resource "aws_appautoscaling_target" "this" {
  count = var.enabled ? 1 : 0

  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${var.service}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "this" {
  count = var.enabled ? 1 : 0

  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.this[0].resource_id
  policy_type        = "TargetTrackingScaling"
}
