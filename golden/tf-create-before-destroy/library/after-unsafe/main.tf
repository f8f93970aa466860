variable "security_groups" {
  type = list(string)
}

variable "monitored" {
  type = bool
}

resource "aws_launch_configuration" "any_resource" {
  image_id        = "ami-12c6146b"
  instance_type   = "t3.micro"
  security_groups = var.security_groups

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "any_resource" {
  launch_configuration = aws_launch_configuration.any_resource.name
  min_size             = 0
  max_size             = 2
}

resource "aws_launch_configuration" "a_switch" {
  image_id          = "ami-12c6146b"
  instance_type     = "t3.micro"
  enable_monitoring = var.monitored

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "a_switch" {
  launch_configuration = aws_launch_configuration.a_switch.name
  min_size             = 0
  max_size             = 2
}

variable "mode" {
  type = string

  validation {
    condition     = contains(["own", "shared"], var.mode)
    error_message = "It is own or shared."
  }
}

variable "domain" {
  type = string
}

resource "aws_acm_certificate" "a_domain" {
  count = var.mode == "own" ? 1 : 0

  domain_name       = var.domain
  validation_method = "DNS"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_api_gateway_domain_name" "a_domain" {
  domain_name     = var.domain
  certificate_arn = aws_acm_certificate.a_domain[0].arn
}
