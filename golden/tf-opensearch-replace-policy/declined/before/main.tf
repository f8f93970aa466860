terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "5.64.0"
    }
  }
}

variable "policy" {}

variable "type" {}

resource "aws_opensearchserverless_lifecycle_policy" "events" {
  name   = "events"
  type   = "retention"
  policy = var.policy
}

resource "aws_opensearchserverless_security_policy" "at-rest" {
  name   = "at-rest"
  type   = "encryption"
  policy = var.policy
}

resource "aws_opensearchserverless_security_policy" "any" {
  name   = "any"
  type   = var.type
  policy = var.policy
}

resource "aws_opensearchserverless_access_policy" "guarded" {
  name   = "guarded"
  type   = "data"
  policy = var.policy

  lifecycle {
    prevent_destroy = true
  }
}
