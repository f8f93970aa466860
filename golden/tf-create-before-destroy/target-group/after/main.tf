variable "load_balancer_arn" {
  type = string
}

variable "port" {
  type    = number
  default = 8080
}

# Two VPCs can coexist, so inheriting the flag does it no harm.
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_lb_target_group" "app" {
  name_prefix = "app-"
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = aws_vpc.main.id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = var.load_balancer_arn
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.app.arn
  }
}
