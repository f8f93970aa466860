terraform {
  required_version = ">= 1.11"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "wanted" {
  type = bool
}

resource "aws_s3_bucket" "drafts" {
  bucket = "acme-drafts"

  versioning {
    enabled = true
  }

  lifecycle {
    enabled = var.wanted
  }
}
