resource "aws_s3_bucket" "this" {
  bucket = "acme-logs"

  versioning {
    enabled = true
  }
}
