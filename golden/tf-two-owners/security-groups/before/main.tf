variable "office" {
  type    = list(string)
  default = ["10.2.0.0/16", "10.1.0.0/16"]
}

variable "rules" {
  type = list(object({
    port   = number
    cidrs  = optional(list(string))
    inside = optional(bool, false)
  }))
  default = [{ port = 80, cidrs = ["10.3.0.0/16"] }, { port = 81, inside = true }]
}

variable "with_cache" {
  type    = bool
  default = true
}

resource "aws_security_group" "balancer" {
  name = "balancer"
}

resource "aws_security_group" "api" {
  name = "api"

  # From the office and the balancer.
  ingress {
    description     = "HTTPS"
    from_port       = 443
    to_port         = 443
    protocol        = "TCP"
    cidr_blocks     = var.office # both floors
    security_groups = [aws_security_group.balancer.id]
    self            = true
  }

  dynamic "ingress" {
    for_each = var.rules

    content {
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      protocol    = "tcp"
      cidr_blocks = ingress.value.cidrs
      self        = ingress.value.inside
    }
  }

  egress {
    from_port        = 0
    to_port          = 0
    protocol         = "-1"
    cidr_blocks      = ["0.0.0.0/0"]
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_vpc_security_group_ingress_rule" "metrics" {
  security_group_id = aws_security_group.api.id
  ip_protocol       = "tcp"
  from_port         = 9100
  to_port           = 9100
  cidr_ipv4         = "10.9.0.0/16"
}

resource "aws_security_group_rule" "mail" {
  security_group_id = aws_security_group.api.id
  type              = "egress"
  protocol          = "tcp"
  from_port         = 587
  to_port           = 587
  cidr_blocks       = ["10.8.0.0/16"]
}

resource "aws_security_group" "cache" {
  count = var.with_cache ? 1 : 0

  name = "cache"
  ingress = [{
    description      = ""
    from_port        = 6379
    to_port          = 6379
    protocol         = "tcp"
    cidr_blocks      = ["10.0.0.0/8"]
    ipv6_cidr_blocks = []
    prefix_list_ids  = []
    security_groups  = []
    self             = false
  }]

  # No other resource has a say in this direction.
  egress = []
}

resource "aws_security_group" "tier" {
  for_each = { front = [8080, 8081], back = [9000] }

  name = each.key

  dynamic "ingress" {
    for_each = each.value

    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["10.0.0.0/8"]
    }
  }
}

resource "aws_security_group_rule" "ssh" {
  for_each = { cache = one(aws_security_group.cache[*].id), back = aws_security_group.tier["back"].id }

  security_group_id = each.value
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_blocks       = ["10.7.0.0/16"]
}

variable "partners" {
  type    = list(string)
  default = []
}

resource "aws_vpc" "legacy" {
  cidr_block = "10.5.0.0/16"
}

resource "aws_default_security_group" "legacy" {
  vpc_id = aws_vpc.legacy.id

  ingress {
    from_port   = 21
    to_port     = 21
    protocol    = "tcp"
    cidr_blocks = var.partners
  }

  dynamic "ingress" {
    for_each = concat(var.office, ["10.1.0.0/16"])

    content {
      from_port   = -1
      to_port     = -1
      protocol    = "icmp"
      cidr_blocks = [ingress.value]
    }
  }
}

resource "aws_security_group_rule" "legacy" {
  security_group_id = aws_vpc.legacy.default_security_group_id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 23
  to_port           = 23
  cidr_blocks       = ["10.7.0.0/16"]
}
