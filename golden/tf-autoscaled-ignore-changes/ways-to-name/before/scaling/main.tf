variable "service" {
  type = string
}

resource "aws_appautoscaling_target" "this" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${var.service}"
  min_capacity       = 1
  max_capacity       = 10
}
