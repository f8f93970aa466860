variable "expiring" {
  type = map(object({ prefix = string, tags = map(string) }))
  default = {
    drafts = { prefix = "drafts/", tags = { keep = "no" } }
    tmp    = { prefix = "tmp/", tags = {} }
  }
}

resource "aws_s3_bucket" "archive" {
  bucket = "tagged-archive"

  lifecycle_rule {
    id      = "cold"
    enabled = true
    prefix  = "reports/"

    tags = {
      class = "cold"
      owner = "finance"
    }

    transition {
      days          = 90
      storage_class = "GLACIER"
    }
  }

  dynamic "lifecycle_rule" {
    for_each = var.expiring

    content {
      id      = lifecycle_rule.key
      enabled = true
      prefix  = lifecycle_rule.value.prefix
      tags    = lifecycle_rule.value.tags

      expiration {
        days = 7
      }
    }
  }
}
