resource "aws_s3_bucket" "assets" {
  versioning {
    enabled = false
  }
}

resource "aws_s3_bucket_versioning" "assets" {
  bucket = aws_s3_bucket.assets.id

  versioning_configuration {
    status = "Enabled"
  }
}

# Not inline, so there is no fight.
resource "aws_s3_bucket_logging" "assets" {
  bucket        = aws_s3_bucket.assets.id
  target_bucket = "acme-logs"
  target_prefix = "assets/"
}
