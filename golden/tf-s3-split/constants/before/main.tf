locals {
  cors_rules   = []
  acceleration = null
  versioned    = false
}

variable "site" {
  type    = any
  default = null
}

variable "redirect" {
  type    = string
  default = "https://example.com"
}

resource "aws_s3_bucket" "placeholders" {
  bucket              = "placeholders"
  acceleration_status = local.acceleration

  dynamic "cors_rule" {
    for_each = local.cors_rules

    content {
      allowed_methods = cors_rule.value.methods
      allowed_origins = cors_rule.value.origins
    }
  }

  versioning {
    enabled = local.versioned
  }
}

resource "aws_s3_bucket" "splat" {
  bucket = "splat"

  dynamic "website" {
    for_each = var.site[*]

    content {
      index_document = website.value.index
    }
  }
}

resource "aws_s3_bucket" "redirect" {
  bucket = "redirect"

  website {
    redirect_all_requests_to = var.redirect
  }
}

resource "aws_s3_bucket" "chosen" {
  for_each = local.versioned ? { a = true } : { a = true, b = false }

  bucket = "chosen-${each.key}"

  versioning {
    enabled = each.value
  }
}
