variable "rules" {
  type = any
  default = [
    { id = "logs", enabled = true, prefix = "logs/", expiration = { days = 30 }, abort = 3 },
    { enabled = false, expiration = { date = "2040-01-31" }, tiers = [{ days = 40 }] },
  ]
}

variable "grants" {
  type = list(object({ uri = string, permissions = list(string) }))
  default = [
    { uri = "http://acs.amazonaws.com/groups/s3/LogDelivery", permissions = ["READ_ACP", "WRITE"] },
  ]
}

variable "acl" {
  type    = string
  default = null
}

variable "versioning" {
  type    = map(string)
  default = { enabled = "true" }
}

variable "kms_key" {
  type    = string
  default = null
}

variable "redirect" {
  type    = string
  default = "https://example.com"
}

variable "retention" {
  type    = list(object({ mode = string, days = number }))
  default = [{ mode = "GOVERNANCE", days = 2 }]
}

locals {
  websites = {
    pages    = [{ index_document = "index.html", error_document = "404.html" }]
    redirect = [{ redirect_all_requests_to = var.redirect }]
  }
}

resource "aws_s3_bucket" "this" {
  bucket              = "dynamic-this"
  object_lock_enabled = length(var.retention) > 0 ? true : null
}

data "aws_canonical_user_id" "this" {
  count = length(var.grants) > 0 ? 1 : 0
}

resource "aws_s3_bucket_acl" "this" {
  count = (var.acl != null && var.acl != "private") || length(var.grants) > 0 ? 1 : 0

  bucket = aws_s3_bucket.this.id
  acl    = var.acl

  dynamic "access_control_policy" {
    for_each = length(var.grants) > 0 ? [1] : []

    content {
      dynamic "grant" {
        for_each = flatten([
          for grant in var.grants : [
            for permission in grant.permissions : {
              type       = "Group"
              uri        = grant.uri
              permission = permission
            }
          ]
        ])

        content {
          permission = grant.value.permission

          grantee {
            type = grant.value.type
            uri  = grant.value.uri
          }
        }
      }

      owner {
        id = data.aws_canonical_user_id.this[0].id
      }
    }
  }
}

resource "aws_s3_bucket_versioning" "this" {
  count = length(keys(var.versioning)) > 0 && coalesce(lookup(var.versioning, "enabled", null), false) ? 1 : 0

  bucket = aws_s3_bucket.this.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
  bucket = aws_s3_bucket.this.id

  dynamic "rule" {
    for_each = var.kms_key == null ? [1] : []

    content {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  dynamic "rule" {
    for_each = var.kms_key != null ? [1] : []

    content {
      apply_server_side_encryption_by_default {
        sse_algorithm     = "aws:kms"
        kms_master_key_id = var.kms_key
      }
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "this" {
  count = length(var.rules) > 0 ? 1 : 0

  bucket = aws_s3_bucket.this.id

  dynamic "rule" {
    for_each = var.rules

    content {
      id     = coalesce(lookup(rule.value, "id", null), "rule-${rule.key}")
      status = rule.value.enabled ? "Enabled" : "Disabled"

      filter {
        prefix = lookup(rule.value, "prefix", null)
      }

      dynamic "abort_incomplete_multipart_upload" {
        for_each = coalesce(lookup(rule.value, "abort", null), 0) > 0 ? [1] : []

        content {
          days_after_initiation = lookup(rule.value, "abort", null)
        }
      }

      dynamic "transition" {
        for_each = lookup(rule.value, "tiers", [])
        iterator = tier

        content {
          days          = coalesce(tier.value.days, 0)
          storage_class = "STANDARD_IA"
        }
      }

      dynamic "expiration" {
        for_each = lookup(rule.value.expiration, "date", null) != null || lookup(rule.value.expiration, "days", null) != null ? [1] : []

        content {
          date = lookup(rule.value.expiration, "date", null) != null ? "${lookup(rule.value.expiration, "date", null)}T00:00:00Z" : null
          days = lookup(rule.value.expiration, "date", null) != null ? null : lookup(rule.value.expiration, "days", null)
        }
      }
    }
  }

  depends_on = [aws_s3_bucket_versioning.this]
}

locals {
  this_website = try(local.websites[var.redirect == "" ? "pages" : "redirect"][0], null)
}

resource "aws_s3_bucket_website_configuration" "this" {
  bucket = aws_s3_bucket.this.id

  dynamic "index_document" {
    for_each = try(length(local.this_website.redirect_all_requests_to), 0) == 0 ? [1] : []

    content {
      suffix = lookup(local.this_website, "index_document", null)
    }
  }

  dynamic "error_document" {
    for_each = lookup(local.this_website, "error_document", null) != null ? [1] : []

    content {
      key = lookup(local.this_website, "error_document", null)
    }
  }

  dynamic "redirect_all_requests_to" {
    for_each = try(length(local.this_website.redirect_all_requests_to), 0) > 0 ? [1] : []

    content {
      host_name = trimprefix(trimprefix(lookup(local.this_website, "redirect_all_requests_to", null), "https://"), "http://")
      protocol  = try(regex("^(https?)://", lookup(local.this_website, "redirect_all_requests_to", null))[0], null)
    }
  }
}

resource "aws_s3_bucket_object_lock_configuration" "this" {
  count = length(var.retention) > 0 ? 1 : 0

  bucket = aws_s3_bucket.this.id

  rule {
    default_retention {
      mode = var.retention[0].mode
      days = var.retention[0].days
    }
  }

  depends_on = [aws_s3_bucket_versioning.this]
}

# Renaming this block's iterator to `rule` would capture the `for` expression's variable.
resource "aws_s3_bucket" "shadow" {
  bucket = "dynamic-shadow"
}

resource "aws_s3_bucket_lifecycle_configuration" "shadow" {
  bucket = aws_s3_bucket.shadow.id

  dynamic "rule" {
    for_each = { a = 10, b = 20 }
    iterator = lifecycle_rule

    content {
      id     = "rule-${lifecycle_rule.key}"
      status = "Enabled"

      filter {
        prefix = join("/", [for rule in ["x", "y"] : "${rule}${lifecycle_rule.key}"])
      }

      expiration {
        days = lifecycle_rule.value
      }
    }
  }
}
