variable "vpc_id" {}
variable "load_balancer_arn" {}

resource "aws_lb_target_group" "fixed" {
  name_prefix = "web-"
  port        = 80
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "fixed" {
  load_balancer_arn = var.load_balancer_arn

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.fixed.arn
  }
}

# With no keepers, the suffix never changes.
resource "random_id" "once" {
  byte_length = 2
}

resource "aws_lb_target_group" "suffixed_once" {
  name_prefix = substr("web-${random_id.once.hex}", 0, 6)
  port        = 80
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "suffixed_once" {
  load_balancer_arn = var.load_balancer_arn

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.suffixed_once.arn
  }
}

resource "random_id" "per_vpc" {
  byte_length = 2
  keepers     = { vpc = var.vpc_id }
}

resource "aws_lb_target_group" "suffixed_anew" {
  name     = "web-${random_id.per_vpc.hex}"
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "suffixed_anew" {
  load_balancer_arn = var.load_balancer_arn

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.suffixed_anew.arn
  }
}
