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
  name_prefix = "checko" # as in the runbook
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name_prefix = substr(var.name, 0, 6)
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name_prefix = "search"
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name_prefix = substr("${var.name}-admin", 0, 6)
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name_prefix = try(substr(var.optional_name, 0, 6), null)
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name        = null
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id
  name_prefix = "cart-"

  lifecycle {
    create_before_destroy = true
  }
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

  name_prefix = substr("${each.key}-api", 0, 6)
  port        = var.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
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
  name_prefix   = "${var.name}-workers-"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "workers" {
  launch_configuration = aws_launch_configuration.workers.name
  min_size             = 0
  max_size             = 2
  availability_zones   = ["us-east-1a"]
}
