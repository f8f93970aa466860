resource "aws_autoscaling_group" "forecast" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1
}

resource "aws_autoscaling_policy" "forecast" {
  autoscaling_group_name = aws_autoscaling_group.forecast.name
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    mode = "ForecastOnly"
  }
}

resource "aws_autoscaling_group" "default_mode" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1
}

resource "aws_autoscaling_policy" "default_mode" {
  autoscaling_group_name = aws_autoscaling_group.default_mode.name
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    scheduling_buffer_time = 60
  }
}

resource "aws_autoscaling_group" "disabled" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1
}

resource "aws_autoscaling_policy" "disabled" {
  autoscaling_group_name = aws_autoscaling_group.disabled.name
  enabled                = false
}

resource "aws_autoscaling_group" "no_alarms" {
  min_size            = 1
  max_size            = 4
  desired_capacity    = 1
  suspended_processes = ["AZRebalance", "AlarmNotification"]
}

resource "aws_autoscaling_policy" "no_alarms" {
  autoscaling_group_name = aws_autoscaling_group.no_alarms.name
  policy_type            = "TargetTrackingScaling"
}

resource "aws_autoscaling_group" "no_schedules" {
  min_size            = 1
  max_size            = 4
  desired_capacity    = 1
  suspended_processes = ["ScheduledActions"]
}

resource "aws_autoscaling_schedule" "no_schedules" {
  autoscaling_group_name = aws_autoscaling_group.no_schedules.name
  desired_capacity       = 3
}

resource "aws_autoscaling_group" "frozen" {
  min_size            = 1
  max_size            = 4
  desired_capacity    = 1
  suspended_processes = ["Launch", "Terminate"]
}

resource "aws_autoscaling_policy" "frozen" {
  autoscaling_group_name = aws_autoscaling_group.frozen.name
  policy_type            = "TargetTrackingScaling"
}

resource "aws_autoscaling_group" "pinned" {
  min_size         = 1
  max_size         = 1
  desired_capacity = 1

  tag {
    key                 = "k8s.io/cluster-autoscaler/enabled"
    value               = "true"
    propagate_at_launch = false
  }
}

resource "aws_autoscaling_policy" "pinned" {
  autoscaling_group_name = aws_autoscaling_group.pinned.name
  policy_type            = "TargetTrackingScaling"
}
