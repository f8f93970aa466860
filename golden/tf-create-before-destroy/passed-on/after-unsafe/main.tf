resource "aws_security_group" "named" {
  name = "workers"
}

resource "aws_security_group" "prefixed" {
  name_prefix = "workers-"
}

locals {
  groups = [aws_security_group.named.id]
}

resource "aws_launch_configuration" "on_a_fixed_name" {
  name_prefix     = "on_a_fixed_name-"
  image_id        = "ami-12c6146b"
  instance_type   = "t3.micro"
  security_groups = local.groups

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "on_a_fixed_name" {
  launch_configuration = aws_launch_configuration.on_a_fixed_name.name
  min_size             = 1
  max_size             = 2
}

resource "aws_launch_configuration" "on_a_prefix" {
  name_prefix     = "on_a_prefix-"
  image_id        = "ami-12c6146b"
  instance_type   = "t3.micro"
  security_groups = [aws_security_group.prefixed.id]

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "on_a_prefix" {
  launch_configuration = aws_launch_configuration.on_a_prefix.name
  min_size             = 1
  max_size             = 2
}

resource "aws_launch_configuration" "quoted" {
  name_prefix   = "quoted-"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"

  depends_on = ["aws_security_group.named"]

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "quoted" {
  launch_configuration = aws_launch_configuration.quoted.name
  min_size             = 1
  max_size             = 2
}

module "fleet" {
  source = "./fleet"

  group = aws_security_group.named.id
}
