resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "public" {
  count = 2

  vpc_id = aws_vpc.main.id
}

resource "aws_route" "public_default" {
  count = 2

  route_table_id         = aws_route_table.public[count.index].id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.main.id
}

import {
  for_each = range(2)

  to = aws_route.public_default[each.key]
  id = "${aws_route_table.public[each.key].id}_0.0.0.0/0"
}

resource "aws_route" "partner" {
  count = 2

  route_table_id         = aws_route_table.public[count.index].id
  destination_cidr_block = "172.16.0.0/12"
  gateway_id             = aws_internet_gateway.main.id
}

resource "aws_network_acl" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl_rule" "main_egress_100" {
  network_acl_id = aws_network_acl.main.id
  egress         = true
  rule_number    = 100
  rule_action    = "allow"
  protocol       = "-1"
  cidr_block     = "0.0.0.0/0"
  from_port      = 0
  to_port        = 0
}

import {
  to = aws_network_acl_rule.main_egress_100
  id = "${aws_network_acl.main.id}:100:-1:true"
}

resource "aws_network_acl_rule" "main_ingress_100" {
  network_acl_id = aws_network_acl.main.id
  egress         = false
  rule_number    = 100
  rule_action    = "allow"
  protocol       = "tcp"
  cidr_block     = "10.0.0.0/8"
  from_port      = 443
  to_port        = 443
}

import {
  to = aws_network_acl_rule.main_ingress_100
  id = "${aws_network_acl.main.id}:100:tcp:false"
}

resource "aws_network_acl_rule" "blocked" {
  for_each = { in = false, out = true }

  network_acl_id = aws_network_acl.main.id
  egress         = each.value
  rule_number    = 50
  rule_action    = "deny"
  protocol       = "-1"
  cidr_block     = "192.0.2.0/24"
}
