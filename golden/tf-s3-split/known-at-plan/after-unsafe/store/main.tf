variable "versioned" {
  type = bool
}

variable "log_bucket" {
  type    = string
  default = null
}

variable "cors" {
  type    = list(object({ origin = string }))
  default = []
}

variable "policy" {
  type = string
}

resource "aws_s3_bucket" "this" {
}

resource "aws_s3_bucket_policy" "this" {
  bucket = aws_s3_bucket.this.id
  policy = var.policy
}

resource "aws_s3_bucket_versioning" "this" {
  count = var.versioned ? 1 : 0

  bucket = aws_s3_bucket.this.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_logging" "this" {
  count = var.log_bucket != null ? 1 : 0

  bucket = aws_s3_bucket.this.id

  target_bucket = var.log_bucket
  target_prefix = ""
}

resource "aws_s3_bucket_cors_configuration" "this" {
  count = length(var.cors) > 0 ? 1 : 0

  bucket = aws_s3_bucket.this.id

  dynamic "cors_rule" {
    for_each = var.cors

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value.origin]
    }
  }
}
