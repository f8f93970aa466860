terraform {
  required_version = ">= 0.13"
}

resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"
}
