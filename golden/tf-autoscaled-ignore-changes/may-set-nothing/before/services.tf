resource "aws_ecs_service" "no_policy" {
  name          = "no_policy"
  desired_count = 2
}

resource "aws_appautoscaling_target" "no_policy" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.no_policy.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_ecs_service" "optional_policy" {
  name          = "optional_policy"
  desired_count = 2
}

resource "aws_appautoscaling_target" "optional_policy" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.optional_policy.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "optional_policy" {
  count = var.on ? 1 : 0

  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.optional_policy.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "given_policies" {
  name          = "given_policies"
  desired_count = 2
}

resource "aws_appautoscaling_target" "given_policies" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.given_policies.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "given_policies" {
  for_each = var.policies

  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.given_policies.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "suspendable" {
  name          = "suspendable"
  desired_count = 2
}

resource "aws_appautoscaling_target" "suspendable" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.suspendable.name}"
  min_capacity       = 1
  max_capacity       = 10

  suspended_state {
    dynamic_scaling_in_suspended  = !var.on
    dynamic_scaling_out_suspended = !var.on
    scheduled_scaling_suspended   = false
  }
}

resource "aws_appautoscaling_policy" "suspendable" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.suspendable.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "dynamic" {
  name          = "dynamic"
  desired_count = 2
}

resource "aws_appautoscaling_target" "dynamic" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.dynamic.name}"
  min_capacity       = 1
  max_capacity       = 10

  dynamic "suspended_state" {
    for_each = var.on ? [] : [1]

    content {
      dynamic_scaling_in_suspended  = true
      dynamic_scaling_out_suspended = true
    }
  }
}

resource "aws_appautoscaling_policy" "dynamic" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.dynamic.resource_id
  policy_type        = "TargetTrackingScaling"
}

resource "aws_ecs_service" "no_alarm" {
  name          = "no_alarm"
  desired_count = 2
}

resource "aws_appautoscaling_target" "no_alarm" {
  service_namespace  = "ecs"
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = "service/default/${aws_ecs_service.no_alarm.name}"
  min_capacity       = 1
  max_capacity       = 10
}

resource "aws_appautoscaling_policy" "no_alarm" {
  scalable_dimension = "ecs:service:DesiredCount"
  resource_id        = aws_appautoscaling_target.no_alarm.resource_id
}

resource "aws_ecs_service" "optional_in_call" {
  name          = "optional_in_call"
  desired_count = 2
}

module "optional_in_call" {
  source = "./scaling"

  service = aws_ecs_service.optional_in_call.name
  enabled = var.on
}
