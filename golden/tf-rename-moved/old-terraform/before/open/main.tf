terraform {
  required_version = ">= 0.13"
}

resource "aws_s3_bucket" "this" {
  bucket = "acme-logs"
}
