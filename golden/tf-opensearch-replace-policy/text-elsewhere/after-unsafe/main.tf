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

# AWS providers before 5.70.0 fail to update this policy, so an edit renames it instead.
resource "random_string" "access_suffix" {
  length  = 6
  special = false
  upper   = false

  keepers = {
    policy = var.policy
  }
}

resource "aws_opensearchserverless_access_policy" "this" {
  name   = "${substr(var.name, 0, 25)}-${random_string.access_suffix.result}"
  type   = "data"
  policy = var.policy

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [policy]
  }
}

resource "aws_opensearchserverless_collection" "this" {
  name = aws_opensearchserverless_access_policy.this.name
}
