resource "aws_s3_bucket" "store" {
  bucket = "acme-store"

  logging {
    target_bucket = "acme-logs"
  }
}
