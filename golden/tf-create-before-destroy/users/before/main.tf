variable "vpc_id" {}
variable "load_balancer_arn" {}

resource "aws_acm_certificate" "api" {
  domain_name       = "api.example.com"
  validation_method = "DNS"

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "aws_acm_certificate_validation" "api" {
  certificate_arn = aws_acm_certificate.api.arn
}

resource "aws_api_gateway_domain_name" "api" {
  domain_name              = "api.example.com"
  regional_certificate_arn = aws_acm_certificate_validation.api.certificate_arn
}

resource "aws_launch_configuration" "workers" {
  name_prefix   = "workers-"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "workers" {
  launch_configuration = aws_launch_configuration.workers.name
  min_size             = 1
  max_size             = 2
}

resource "aws_lb_target_group" "apps" {
  for_each = toset(["cart", "search"])

  port     = 80
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "apps" {
  for_each = aws_lb_target_group.apps

  load_balancer_arn = var.load_balancer_arn

  default_action {
    type             = "forward"
    target_group_arn = each.value.arn
  }
}

# Two REST APIs may share a name, so the flag does it no harm.
resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_deployment" "shop" { rest_api_id = aws_api_gateway_rest_api.shop.id }

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = aws_api_gateway_rest_api.shop.id
  deployment_id = aws_api_gateway_deployment.shop.id
  stage_name    = "live"
}

module "certificate" {
  source = "./certificate"
}

locals {
  admin_certificate = module.certificate.arn
}

resource "aws_api_gateway_domain_name" "admin" {
  domain_name              = "admin.example.com"
  regional_certificate_arn = local.admin_certificate
}
