variable "load_balancer_arn" {}
variable "vpc_id" {}

variable "port" {
  type    = number
  default = 8080
}

variable "name" {
  type     = string
  default  = "storefront"
  nullable = false
}

variable "optional_name" {
  type    = string
  default = null
}

resource "aws_lb_target_group" "long" {
  name     = "checkout-blue" # as in the runbook
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "long" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8001

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.long.arn
  }
}

resource "aws_lb_target_group" "variable" {
  name     = var.name
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "variable" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8002

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.variable.arn
  }
}

resource "aws_lb_target_group" "opening" {
  name     = "search-${var.name}"
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "opening" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8003

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.opening.arn
  }
}

resource "aws_lb_target_group" "already_cut" {
  name     = substr("${var.name}-admin", 0, 32)
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "already_cut" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8004

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.already_cut.arn
  }
}

resource "aws_lb_target_group" "optional" {
  name     = var.optional_name
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "optional" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8005

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.optional.arn
  }
}

resource "aws_lb_target_group" "null_prefix" {
  name        = "cart"
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id
  name_prefix = null
}

resource "aws_lb_listener" "null_prefix" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8006

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.null_prefix.arn
  }
}

resource "aws_lb_target_group" "repeated" {
  for_each = toset(["eu", "us"])

  name     = "${each.key}-api"
  port     = var.port
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener" "repeated" {
  load_balancer_arn = var.load_balancer_arn
  port              = 8007

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.repeated["eu"].arn
  }
}

resource "aws_ssm_parameter" "group" {
  name  = "/checkout/group"
  type  = "String"
  value = resource.aws_lb_target_group.long.name
}

resource "aws_launch_configuration" "workers" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  name          = "${var.name}-workers"
}

resource "aws_autoscaling_group" "workers" {
  launch_configuration = aws_launch_configuration.workers.name
  min_size             = 0
  max_size             = 2
  availability_zones   = ["us-east-1a"]
}
