resource "aws_s3_bucket" "this" {
  bucket = "acme-assets"

  versioning {
    enabled = true
  }
}
