resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

resource "aws_launch_configuration" "by_enabled" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"

  lifecycle {
    enabled = aws_sqs_queue.jobs.name != ""
  }
}

resource "aws_autoscaling_group" "by_enabled" {
  launch_configuration = aws_launch_configuration.by_enabled.name
  min_size             = 0
  max_size             = 2
}
