resource "aws_ecs_service" "all_suspended" {
  name          = "all_suspended"
  desired_count = 2
}

resource "aws_appautoscaling_target" "all_suspended" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.all_suspended.name}"
  min_capacity       = 1
  max_capacity       = 10

  suspended_state {
    dynamic_scaling_in_suspended  = true
    dynamic_scaling_out_suspended = true
    scheduled_scaling_suspended   = true
  }
}

resource "aws_ecs_service" "policies_suspended" {
  name          = "policies_suspended"
  desired_count = 2
}

resource "aws_appautoscaling_target" "policies_suspended" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.policies_suspended.name}"
  min_capacity       = 1
  max_capacity       = 10

  suspended_state {
    dynamic_scaling_in_suspended  = true
    dynamic_scaling_out_suspended = true
    scheduled_scaling_suspended   = false
  }
}

resource "aws_appautoscaling_policy" "policies_suspended" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.policies_suspended.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "schedule_suspended" {
  name          = "schedule_suspended"
  desired_count = 2
}

resource "aws_appautoscaling_target" "schedule_suspended" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.schedule_suspended.name}"
  min_capacity       = 1
  max_capacity       = 10

  suspended_state {
    dynamic_scaling_in_suspended  = false
    dynamic_scaling_out_suspended = false
    scheduled_scaling_suspended   = true
  }
}

resource "aws_appautoscaling_scheduled_action" "schedule_suspended" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.schedule_suspended.resource_id
}

resource "aws_ecs_service" "forecast" {
  name          = "forecast"
  desired_count = 2
}

resource "aws_appautoscaling_target" "forecast" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.forecast.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "forecast" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.forecast.resource_id
  policy_type        = "PredictiveScaling"

  predictive_scaling_policy_configuration {
    scheduling_buffer_time = 60
  }
}

resource "aws_ecs_service" "no_instance" {
  name          = "no_instance"
  desired_count = 2
}

resource "aws_appautoscaling_target" "no_instance" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.no_instance.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "no_instance" {
  count = 0

  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.no_instance.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "pinned" {
  name          = "pinned"
  desired_count = 2
}

resource "aws_appautoscaling_target" "pinned" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.pinned.name}"
  min_capacity       = 10
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "pinned" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.pinned.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "left_out" {
  name          = "left_out"
  desired_count = 2
}

module "left_out" {
  source = "./scaling"

  service = aws_ecs_service.left_out.name
  enabled = false
}
