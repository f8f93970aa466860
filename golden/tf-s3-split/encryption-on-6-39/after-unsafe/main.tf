terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "6.39.0" }
  }
}

resource "aws_s3_bucket" "data" {
  bucket = "acme-data-639"
}

resource "aws_s3_bucket_server_side_encryption_configuration" "data" {
  bucket = aws_s3_bucket.data.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}
