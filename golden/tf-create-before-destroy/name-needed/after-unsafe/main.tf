variable "load_balancer_arn" {}
variable "vpc_id" {}

variable "port" {
  type    = number
  default = 8080
}

variable "generated" {
  type = bool
}

resource "aws_lb_target_group" "either" {
  name        = var.generated ? null : "web"
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id
  name_prefix = var.generated ? "web-" : null

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "either" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8008

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.either.arn
  }
}

resource "aws_lb_target_group" "ignored" {
  name     = "ignored"
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id

  lifecycle {
    ignore_changes = [name]
  }
}

resource "aws_lb_listener" "ignored" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8009

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.ignored.arn
  }
}

resource "aws_lb_target_group" "as_key" {
  name     = "as-key"
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "as_key" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8010

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.as_key.arn
  }
}

resource "aws_cloudwatch_log_group" "per_group" {
  for_each = toset([aws_lb_target_group.as_key.name])
}

resource "aws_lb_target_group" "looked_up" {
  name     = "looked-up"
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "looked_up" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8011

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.looked_up.arn
  }
}

data "aws_lb_target_group" "live" {
  name = "looked-up"
}

resource "aws_launch_configuration" "spelled" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  name          = "workers"
}

resource "aws_autoscaling_group" "spelled" {
  launch_configuration = aws_launch_configuration.spelled.name
  min_size             = 0
  max_size             = 2
}

resource "aws_autoscaling_group" "spare" {
  launch_configuration = "workers"
  min_size             = 0
  max_size             = 2
}
