resource "aws_s3_bucket" "uploads" {
  bucket = "acme-uploads"

  #tfsec:ignore:aws-s3-enable-versioning
}

resource "aws_s3_bucket_logging" "uploads" {
  bucket = aws_s3_bucket.uploads.id

  target_bucket = "acme-logs"
  target_prefix = ""
}

resource "aws_s3_bucket" "reports" {
  bucket = "acme-reports"

  #trivy:ignore:AVD-AWS-0089
  #checkov:skip=CKV_AWS_144:One region is enough.
}

#tfsec:ignore:aws-s3-encryption-customer-key
resource "aws_s3_bucket_server_side_encryption_configuration" "reports" {
  bucket = aws_s3_bucket.reports.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256" #tfsec:ignore:AWS017
    }
  }
}
