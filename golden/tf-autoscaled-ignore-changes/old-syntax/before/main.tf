terraform {
  required_version = ">= 0.11"
}

resource "aws_ecs_service" "web" {
  name          = "web"
  cluster       = "main"
  desired_count = 2
}

resource "aws_appautoscaling_target" "web" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/main/${aws_ecs_service.web.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_scheduled_action" "night" {
  name               = "night"
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "${aws_appautoscaling_target.web.resource_id}"
  schedule           = "cron(0 20 * * ? *)"

  scalable_target_action {
    max_capacity = 1
  }
}
