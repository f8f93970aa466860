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
  policy = element(concat(data.aws_iam_policy_document.optional.*.json, [""]), 0)

  dynamic "logging" {
    for_each = var.log_bucket[*]

    content {
      target_bucket = logging.value
    }
  }

  lifecycle_rule {
    id      = var.rule_name
    enabled = true
    prefix  = ""

    abort_incomplete_multipart_upload_days = 1

    expiration {
      days = var.expire_after
    }

    noncurrent_version_expiration {
      days = var.expire_after
    }
  }

  lifecycle_rule {
    id      = "markers"
    enabled = true
    prefix  = "markers/"
    tags    = {}

    abort_incomplete_multipart_upload_days = 0

    expiration {
      days                         = 0
      expired_object_delete_marker = true
    }

    transition {
      storage_class = "INTELLIGENT_TIERING"
    }
  }

}

resource "aws_s3_bucket" "team" {
  for_each = var.teams

  bucket = "unset-${each.key}"
  policy = lookup(each.value, "policy", "")
}
