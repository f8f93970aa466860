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
  policy = var.policy

  versioning {
    enabled = var.versioned
  }

  dynamic "logging" {
    for_each = var.log_bucket == null ? [] : [var.log_bucket]

    content {
      target_bucket = logging.value
    }
  }

  dynamic "cors_rule" {
    for_each = var.cors

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value.origin]
    }
  }
}
