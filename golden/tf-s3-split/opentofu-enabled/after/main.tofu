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

  lifecycle {
    enabled = var.wanted
  }
}

resource "aws_s3_bucket_versioning" "drafts" {
  bucket = aws_s3_bucket.drafts.id

  versioning_configuration {
    status = "Enabled"
  }

  lifecycle {
    enabled = var.wanted
  }
}
