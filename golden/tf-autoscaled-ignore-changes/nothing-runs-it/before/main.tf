variable "scales" {
  default = false
}

variable "most" {}

resource "aws_autoscaling_group" "muted" {
  min_size         = 1
  max_size         = 5
  desired_capacity = 2
}

resource "aws_autoscaling_policy" "muted" {
  name                   = "grow"
  autoscaling_group_name = aws_autoscaling_group.muted.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
}

resource "aws_cloudwatch_metric_alarm" "muted" {
  alarm_name      = "muted"
  actions_enabled = false
  alarm_actions   = [aws_autoscaling_policy.muted.arn]
}

resource "aws_cloudwatch_metric_alarm" "optional" {
  alarm_name    = "optional"
  alarm_actions = var.scales ? [aws_autoscaling_policy.muted.arn] : []
}

output "policy" {
  value = aws_autoscaling_policy.muted.name
}

resource "aws_autoscaling_group" "pinned" {
  min_size         = 2
  max_size         = var.most
  desired_capacity = 2
}

resource "aws_autoscaling_policy" "pinned" {
  name                   = "track"
  autoscaling_group_name = aws_autoscaling_group.pinned.name
  policy_type            = "TargetTrackingScaling"
}
