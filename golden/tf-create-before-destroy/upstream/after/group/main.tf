variable "launch_configuration" {}

resource "aws_autoscaling_group" "this" {
  launch_configuration = var.launch_configuration
  min_size             = 0
  max_size             = 2

  lifecycle {
    create_before_destroy = true
  }
}
