variable "on" {
  default = true
}

resource "aws_ecs_service" "grows_only" {
  name          = "grows_only"
  desired_count = 2
}

resource "aws_appautoscaling_target" "grows_only" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.grows_only.name}"
  min_capacity       = 1
  max_capacity       = 10

  suspended_state {
    dynamic_scaling_in_suspended  = true
    dynamic_scaling_out_suspended = false
    scheduled_scaling_suspended   = true
  }
}

resource "aws_appautoscaling_policy" "grows_only" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.grows_only.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "scheduled" {
  name          = "scheduled"
  desired_count = 2
}

resource "aws_appautoscaling_target" "scheduled" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.scheduled.name}"
  min_capacity       = 10
  max_capacity       = 10
}

resource "aws_appautoscaling_scheduled_action" "scheduled" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.scheduled.resource_id
}

resource "aws_ecs_service" "prefixed" {
  name          = "prefixed"
  desired_count = 2
}

resource "aws_appautoscaling_target" "prefixed" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${resource.aws_ecs_service.prefixed.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "prefixed" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = resource.aws_appautoscaling_target.prefixed.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "on_by_default" {
  name          = "on_by_default"
  desired_count = 2
}

module "on_by_default" {
  source = "./scaling"

  service = aws_ecs_service.on_by_default.name
}
