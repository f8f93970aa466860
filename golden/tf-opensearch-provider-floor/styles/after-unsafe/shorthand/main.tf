terraform {
  required_providers {
    aws = "= 5.70.0" # mends access policies only
  }
}

variable "policy" {}

resource "aws_opensearchserverless_access_policy" "events" {
  name   = "events"
  type   = "data"
  policy = var.policy
}

resource "aws_opensearchserverless_security_policy" "events" {
  name   = "events"
  type   = "network"
  policy = var.policy
}
