variable "vpc_id" {}
variable "load_balancer_arn" {}

resource "aws_acm_certificate" "unused" {
  domain_name       = "unused.example.com"
  validation_method = "DNS"
}

resource "aws_lb_target_group" "declined" {
  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id

  lifecycle {
    create_before_destroy = false
  }
}

resource "aws_lb_listener" "declined" {
  load_balancer_arn = var.load_balancer_arn

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.declined.arn
  }
}

resource "aws_acm_certificate" "protected" {
  domain_name       = "protected.example.com"
  validation_method = "DNS"

  lifecycle {
    prevent_destroy = true
  }
}

resource "aws_api_gateway_domain_name" "protected" {
  domain_name              = "protected.example.com"
  regional_certificate_arn = aws_acm_certificate.protected.arn
}

# It inherits the flag from its group.
resource "aws_launch_configuration" "inherits" {
  name_prefix   = "inherits-"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "inherits" {
  launch_configuration = aws_launch_configuration.inherits.name
  min_size             = 1
  max_size             = 2

  lifecycle {
    create_before_destroy = true
  }
}

# The attachment is replaced too, so it lets go first.
resource "aws_acm_certificate" "attached" {
  domain_name       = "attached.example.com"
  validation_method = "DNS"
}

resource "aws_lb_listener_certificate" "attached" {
  listener_arn    = aws_lb_listener.declined.arn
  certificate_arn = aws_acm_certificate.attached.arn
}
