terraform {
  required_version = ">= 1.11"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

resource "aws_s3_bucket" "docs" {
  bucket = "acme-docs"

  website {
    index_document = "index.html"
  }
}

output "host" {
  value = resource.aws_s3_bucket.docs.website_endpoint
}
