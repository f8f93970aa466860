variable "image" {
  type    = string
  default = "ami-12c6146b"
}

resource "aws_launch_template" "workers" {
  name_prefix   = "workers-"
  image_id      = var.image
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "workers" {
  name               = "workers"
  availability_zones = ["us-east-1a"]
  min_size           = 0
  max_size           = 10
  desired_capacity   = 0

  launch_template {
    id      = aws_launch_template.workers.id
    version = "$Latest"
  }

  lifecycle {
    ignore_changes = [desired_capacity]
  }
}

resource "aws_autoscaling_policy" "add_worker" {
  name                   = "add-worker"
  autoscaling_group_name = aws_autoscaling_group.workers.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
}

resource "aws_cloudwatch_metric_alarm" "backlog" {
  alarm_name          = "backlog"
  namespace           = "AWS/SQS"
  metric_name         = "ApproximateNumberOfMessagesVisible"
  statistic           = "Maximum"
  period              = 60
  evaluation_periods  = 1
  comparison_operator = "GreaterThanThreshold"
  threshold           = 100
  alarm_actions       = [aws_autoscaling_policy.add_worker.arn]
}
