variable "expire_after" {
  type    = number
  default = null
}

variable "rule_name" {
  type    = string
  default = ""
}

variable "log_bucket" {
  type    = string
  default = null
}

variable "policies" {
  type    = number
  default = 0
}

variable "teams" {
  type    = any
  default = { red = { policy = "" }, blue = {} }
}

data "aws_iam_policy_document" "optional" {
  count = var.policies

  statement {
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::unset-this/*"]
  }
}

resource "aws_s3_bucket" "this" {
  bucket = "unset-this"
}

resource "aws_s3_bucket_policy" "this" {
  count = length(data.aws_iam_policy_document.optional) > 0 ? 1 : 0

  bucket = aws_s3_bucket.this.id
  policy = element(concat(data.aws_iam_policy_document.optional.*.json, [""]), 0)
}

resource "aws_s3_bucket_logging" "this" {
  count = var.log_bucket != null ? 1 : 0

  bucket = aws_s3_bucket.this.id

  target_bucket = var.log_bucket
  target_prefix = ""
}

resource "aws_s3_bucket_lifecycle_configuration" "this" {
  bucket = aws_s3_bucket.this.id

  rule {
    id     = coalesce(var.rule_name, "rule-1")
    status = "Enabled"

    filter {
      prefix = ""
    }

    abort_incomplete_multipart_upload {
      days_after_initiation = 1
    }

    dynamic "expiration" {
      for_each = var.expire_after != null ? [1] : []

      content {
        days = var.expire_after
      }
    }

    dynamic "noncurrent_version_expiration" {
      for_each = var.expire_after != null ? [1] : []

      content {
        noncurrent_days = var.expire_after
      }
    }
  }

  rule {
    id     = "markers"
    status = "Enabled"

    filter {
      prefix = "markers/"
    }

    expiration {
      expired_object_delete_marker = true
    }

    transition {
      storage_class = "INTELLIGENT_TIERING"
      days          = 0
    }
  }
}

resource "aws_s3_bucket" "team" {
  for_each = var.teams

  bucket = "unset-${each.key}"
}

resource "aws_s3_bucket_policy" "team" {
  for_each = { for key, value in var.teams : key => value if try(length(value.policy), 0) > 0 }

  bucket = aws_s3_bucket.team[each.key].id
  policy = lookup(each.value, "policy", "")
}
