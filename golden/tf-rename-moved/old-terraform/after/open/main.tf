terraform {
  required_version = ">= 0.13"
}

resource "aws_s3_bucket" "this" {
  bucket = "acme-logs"
}

moved {
  from = aws_s3_bucket.logs
  to   = aws_s3_bucket.this
}
