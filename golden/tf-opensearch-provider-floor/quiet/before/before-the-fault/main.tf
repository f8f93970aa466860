terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "5.46.0"
    }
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
