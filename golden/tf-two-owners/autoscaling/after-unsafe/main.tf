resource "aws_vpc" "fleet" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_launch_template" "web" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "web" {
  name               = "web"
  min_size           = 0
  max_size           = 1
  availability_zones = ["us-east-1a"]

  launch_template {
    id = aws_launch_template.web.id
  }

  lifecycle {
    ignore_changes = [target_group_arns, load_balancers]
  }
}

resource "aws_lb_target_group" "web" {
  name     = "web"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.fleet.id
}

resource "aws_elb" "classic" {
  name               = "classic"
  availability_zones = ["us-east-1a"]

  listener {
    instance_port     = 80
    instance_protocol = "http"
    lb_port           = 80
    lb_protocol       = "http"
  }
}

resource "aws_autoscaling_attachment" "web" {
  autoscaling_group_name = aws_autoscaling_group.web.name
  lb_target_group_arn    = aws_lb_target_group.web.arn
}

resource "aws_autoscaling_attachment" "classic" {
  autoscaling_group_name = aws_autoscaling_group.web.id
  elb                    = aws_elb.classic.id
}

resource "aws_elb" "pinned" {
  name               = "pinned"
  availability_zones = ["us-east-1a"]
  instances          = ["i-11111111"]

  listener {
    instance_port     = 80
    instance_protocol = "http"
    lb_port           = 80
    lb_protocol       = "http"
  }

  lifecycle {
    ignore_changes = [instances]
  }
}

resource "aws_elb_attachment" "pinned" {
  elb      = aws_elb.pinned.id
  instance = "i-22222222"
}
