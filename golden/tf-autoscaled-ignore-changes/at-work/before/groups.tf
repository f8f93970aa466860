resource "aws_autoscaling_group" "predictive" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1
}

resource "aws_autoscaling_policy" "predictive" {
  autoscaling_group_name = aws_autoscaling_group.predictive.name
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    mode = "ForecastAndScale"
  }
}

resource "aws_autoscaling_group" "other_process" {
  min_size            = 1
  max_size            = 4
  desired_capacity    = 1
  suspended_processes = ["AZRebalance", "Terminate"]
}

resource "aws_autoscaling_policy" "other_process" {
  autoscaling_group_name = aws_autoscaling_group.other_process.name
  policy_type            = "TargetTrackingScaling"
}

resource "aws_autoscaling_group" "scheduled" {
  min_size         = 1
  max_size         = 1
  desired_capacity = 1
}

resource "aws_autoscaling_schedule" "scheduled" {
  autoscaling_group_name = aws_autoscaling_group.scheduled.name
  min_size               = 3
  max_size               = 3
  desired_capacity       = 3
}
