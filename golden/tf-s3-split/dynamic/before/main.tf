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
  bucket = "dynamic-this"
  acl    = var.acl

  dynamic "grant" {
    for_each = var.grants

    content {
      type        = "Group"
      uri         = grant.value.uri
      permissions = grant.value.permissions
    }
  }

  dynamic "versioning" {
    for_each = length(keys(var.versioning)) == 0 ? [] : [var.versioning]

    content {
      enabled = lookup(versioning.value, "enabled", null)
    }
  }

  dynamic "server_side_encryption_configuration" {
    for_each = var.kms_key == null ? [1] : []

    content {
      rule {
        apply_server_side_encryption_by_default {
          sse_algorithm = "AES256"
        }
      }
    }
  }

  dynamic "server_side_encryption_configuration" {
    for_each = var.kms_key == null ? [] : [var.kms_key]
    iterator = key

    content {
      rule {
        apply_server_side_encryption_by_default {
          sse_algorithm     = "aws:kms"
          kms_master_key_id = key.value
        }
      }
    }
  }

  dynamic "lifecycle_rule" {
    for_each = var.rules

    content {
      id                                     = lookup(lifecycle_rule.value, "id", null)
      enabled                                = lifecycle_rule.value.enabled
      prefix                                 = lookup(lifecycle_rule.value, "prefix", null)
      abort_incomplete_multipart_upload_days = lookup(lifecycle_rule.value, "abort", null)

      dynamic "transition" {
        for_each = lookup(lifecycle_rule.value, "tiers", [])
        iterator = tier

        content {
          days          = tier.value.days
          storage_class = "STANDARD_IA"
        }
      }

      dynamic "expiration" {
        for_each = [lifecycle_rule.value.expiration]

        content {
          date = lookup(expiration.value, "date", null)
          days = lookup(expiration.value, "days", null)
        }
      }
    }
  }

  dynamic "website" {
    for_each = local.websites[var.redirect == "" ? "pages" : "redirect"]

    content {
      index_document           = lookup(website.value, "index_document", null)
      error_document           = lookup(website.value, "error_document", null)
      redirect_all_requests_to = lookup(website.value, "redirect_all_requests_to", null)
    }
  }

  dynamic "object_lock_configuration" {
    for_each = var.retention
    iterator = lock

    content {
      object_lock_enabled = "Enabled"

      rule {
        default_retention {
          mode = lock.value.mode
          days = lock.value.days
        }
      }
    }
  }
}

# Renaming this block's iterator to `rule` would capture the `for` expression's variable.
resource "aws_s3_bucket" "shadow" {
  bucket = "dynamic-shadow"

  dynamic "lifecycle_rule" {
    for_each = { a = 10, b = 20 }

    content {
      enabled = true
      prefix  = join("/", [for rule in ["x", "y"] : "${rule}${lifecycle_rule.key}"])

      expiration {
        days = lifecycle_rule.value
      }
    }
  }
}
