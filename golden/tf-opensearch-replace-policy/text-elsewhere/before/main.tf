terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "5.64.0"
    }
    random = {
      source = "hashicorp/random"
    }
  }
}

variable "policy" {}

variable "name" {}

resource "aws_opensearchserverless_access_policy" "this" {
  name   = var.name
  type   = "data"
  policy = var.policy
}

resource "aws_opensearchserverless_collection" "this" {
  name = aws_opensearchserverless_access_policy.this.name
}
