terraform {
  required_version = "~> 0.14.0"
}

resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"
}
