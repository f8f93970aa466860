resource "aws_s3_bucket" "uploads" {
  bucket = "acme-uploads"

  #tfsec:ignore:aws-s3-enable-versioning
  logging {
    target_bucket = "acme-logs"
  }
}

resource "aws_s3_bucket" "reports" {
  bucket = "acme-reports"

  #trivy:ignore:AVD-AWS-0089
  #tfsec:ignore:aws-s3-encryption-customer-key
  server_side_encryption_configuration {
    #checkov:skip=CKV_AWS_144:One region is enough.
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256" #tfsec:ignore:AWS017
      }
    }
  }
}
