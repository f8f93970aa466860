variable "bucket" {
  type = string
}

resource "aws_cloudtrail" "this" {
  name           = var.bucket
  s3_bucket_name = var.bucket
}
