resource "aws_autoscaling_group" "mode" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_autoscaling_policy" "mode" {
  autoscaling_group_name = aws_autoscaling_group.mode.name
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    mode = var.mode
  }
}

resource "aws_autoscaling_group" "suspendable" {
  min_size            = 1
  max_size            = 4
  desired_capacity    = 1
  suspended_processes = var.suspended

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_autoscaling_policy" "suspendable" {
  autoscaling_group_name = aws_autoscaling_group.suspendable.name
  policy_type            = "TargetTrackingScaling"
}

resource "aws_autoscaling_group" "no_alarm" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_autoscaling_policy" "no_alarm" {
  autoscaling_group_name = aws_autoscaling_group.no_alarm.name
  scaling_adjustment     = 1
}

resource "aws_autoscaling_group" "tagged" {
  min_size         = 1
  max_size         = 4
  desired_capacity = 1

  tag {
    key                 = "k8s.io/cluster-autoscaler/enabled"
    value               = var.on
    propagate_at_launch = false
  }

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}
