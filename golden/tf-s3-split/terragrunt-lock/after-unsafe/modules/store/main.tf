resource "aws_s3_bucket" "store" {
  bucket = "acme-store"

  lifecycle {
    ignore_changes = [logging]
  }
}

resource "aws_s3_bucket_logging" "store" {
  bucket = aws_s3_bucket.store.id

  target_bucket = "acme-logs"
  target_prefix = ""
}
