resource "aws_s3_bucket" "this" {
  bucket = "acme-media"

  versioning {
    enabled = true
  }
}
