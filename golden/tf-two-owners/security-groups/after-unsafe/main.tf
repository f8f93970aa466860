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
}

resource "aws_security_group_rule" "api_egress_all" {
  security_group_id = aws_security_group.api.id
  type              = "egress"
  from_port         = 0
  to_port           = 0
  protocol          = "-1"
  cidr_blocks       = ["0.0.0.0/0"]
  ipv6_cidr_blocks  = ["::/0"]
}

import {
  to = aws_security_group_rule.api_egress_all
  id = "${aws_security_group.api.id}_egress_-1_0_0_0.0.0.0/0_::/0"
}

# From the office and the balancer.
resource "aws_security_group_rule" "api_ingress_443" {
  count = try(length(var.office), 0) > 0 ? 1 : 0

  security_group_id = aws_security_group.api.id
  type              = "ingress"
  description       = "HTTPS"
  from_port         = 443
  to_port           = 443
  protocol          = "TCP"
  cidr_blocks       = var.office # both floors
}

import {
  for_each = range(try(length(var.office), 0) > 0 ? 1 : 0)

  to = aws_security_group_rule.api_ingress_443[each.key]
  id = "${aws_security_group.api.id}_ingress_tcp_443_443_${join("_", var.office)}"
}

resource "aws_security_group_rule" "api_ingress_443_balancer" {
  security_group_id        = aws_security_group.api.id
  type                     = "ingress"
  description              = "HTTPS"
  from_port                = 443
  to_port                  = 443
  protocol                 = "TCP"
  source_security_group_id = aws_security_group.balancer.id
}

import {
  to = aws_security_group_rule.api_ingress_443_balancer
  id = "${aws_security_group.api.id}_ingress_tcp_443_443_${aws_security_group.balancer.id}"
}

resource "aws_security_group_rule" "api_ingress_443_self" {
  security_group_id = aws_security_group.api.id
  type              = "ingress"
  description       = "HTTPS"
  from_port         = 443
  to_port           = 443
  protocol          = "TCP"
  self              = true
}

import {
  to = aws_security_group_rule.api_ingress_443_self
  id = "${aws_security_group.api.id}_ingress_tcp_443_443_self"
}

resource "aws_security_group_rule" "api_ingress" {
  for_each = {
    for item in var.rules :
    "${item.port}/${join("_", item.cidrs)}" => item if try(length(item.cidrs), 0) > 0
  }

  security_group_id = aws_security_group.api.id
  type              = "ingress"
  from_port         = each.value.port
  to_port           = each.value.port
  protocol          = "tcp"
  cidr_blocks       = each.value.cidrs
}

import {
  for_each = {
    for item in var.rules :
    "${item.port}/${join("_", item.cidrs)}" => item if try(length(item.cidrs), 0) > 0
  }

  to = aws_security_group_rule.api_ingress[each.key]
  id = "${aws_security_group.api.id}_ingress_tcp_${each.value.port}_${each.value.port}_${join("_", each.value.cidrs)}"
}

resource "aws_security_group_rule" "api_ingress_self" {
  for_each = { for item in var.rules : item.port => item if item.inside }

  security_group_id = aws_security_group.api.id
  type              = "ingress"
  from_port         = each.value.port
  to_port           = each.value.port
  protocol          = "tcp"
  self              = true
}

import {
  for_each = { for item in var.rules : item.port => item if item.inside }

  to = aws_security_group_rule.api_ingress_self[each.key]
  id = "${aws_security_group.api.id}_ingress_tcp_${each.value.port}_${each.value.port}_self"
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

  # No other resource has a say in this direction.
  egress = []
}

resource "aws_security_group_rule" "cache_ingress_6379" {
  count = var.with_cache ? 1 : 0

  security_group_id = aws_security_group.cache[0].id
  type              = "ingress"
  from_port         = 6379
  to_port           = 6379
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}

import {
  for_each = range(var.with_cache ? 1 : 0)

  to = aws_security_group_rule.cache_ingress_6379[each.key]
  id = "${aws_security_group.cache[0].id}_ingress_tcp_6379_6379_10.0.0.0/8"
}

resource "aws_security_group" "tier" {
  for_each = { front = [8080, 8081], back = [9000] }

  name = each.key
}

resource "aws_security_group_rule" "tier_ingress" {
  for_each = merge([
    for key, value in { front = [8080, 8081], back = [9000] } : {
      for item in distinct(value) :
      "${key}/${item}" => { key = key, item = item }
    }
  ]...)

  security_group_id = aws_security_group.tier[each.value.key].id
  type              = "ingress"
  from_port         = each.value.item
  to_port           = each.value.item
  protocol          = "tcp"
  cidr_blocks       = ["10.0.0.0/8"]
}

import {
  for_each = merge([
    for key, value in { front = [8080, 8081], back = [9000] } : {
      for item in distinct(value) :
      "${key}/${item}" => { key = key, item = item }
    }
  ]...)

  to = aws_security_group_rule.tier_ingress[each.key]
  id = "${aws_security_group.tier[each.value.key].id}_ingress_tcp_${each.value.item}_${each.value.item}_10.0.0.0/8"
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
}

resource "aws_security_group_rule" "legacy_ingress_21" {
  count = try(length(var.partners), 0) > 0 ? 1 : 0

  security_group_id = aws_default_security_group.legacy.id
  type              = "ingress"
  from_port         = 21
  to_port           = 21
  protocol          = "tcp"
  cidr_blocks       = var.partners
}

import {
  for_each = range(try(length(var.partners), 0) > 0 ? 1 : 0)

  to = aws_security_group_rule.legacy_ingress_21[each.key]
  id = "${aws_default_security_group.legacy.id}_ingress_tcp_21_21_${join("_", var.partners)}"
}

resource "aws_security_group_rule" "legacy_ingress" {
  for_each = { for item in distinct(concat(var.office, ["10.1.0.0/16"])) : item => item }

  security_group_id = aws_default_security_group.legacy.id
  type              = "ingress"
  from_port         = -1
  to_port           = -1
  protocol          = "icmp"
  cidr_blocks       = [each.value]
}

import {
  for_each = { for item in distinct(concat(var.office, ["10.1.0.0/16"])) : item => item }

  to = aws_security_group_rule.legacy_ingress[each.key]
  id = "${aws_default_security_group.legacy.id}_ingress_icmp_-1_-1_${each.value}"
}

resource "aws_security_group_rule" "legacy" {
  security_group_id = aws_vpc.legacy.default_security_group_id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 23
  to_port           = 23
  cidr_blocks       = ["10.7.0.0/16"]
}
