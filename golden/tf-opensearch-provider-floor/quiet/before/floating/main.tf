terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

variable "policy" {}

resource "aws_opensearchserverless_lifecycle_policy" "events" {
  name   = "events"
  type   = "retention"
  policy = var.policy
}
