terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.64.0"
    }
    random = {
      source  = "hashicorp/random"
      version = ">= 3.0"
    }
  }
}

locals {
  readers_policy = jsonencode([{
    Principal = ["arn:aws:iam::123456789012:role/reader"]
    Rules = [{
      ResourceType = "index"
      Resource     = ["index/events/*"]
      Permission   = ["aoss:ReadDocument"]
    }]
  }])
}

# AWS providers before 5.70.0 fail to update this policy, so an edit renames it instead.
resource "random_string" "readers_suffix" {
  length  = 6
  special = false
  upper   = false

  keepers = {
    policy = local.readers_policy
  }
}

resource "aws_opensearchserverless_access_policy" "readers" {
  name   = "events-readers-${random_string.readers_suffix.result}"
  type   = "data"
  policy = local.readers_policy

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [policy]
  }
}
