variable "expiring" {
  type = map(object({ prefix = string, tags = map(string) }))
  default = {
    drafts = { prefix = "drafts/", tags = { keep = "no" } }
    tmp    = { prefix = "tmp/", tags = {} }
  }
}

resource "aws_s3_bucket" "archive" {
  bucket = "tagged-archive"
}

resource "aws_s3_bucket_lifecycle_configuration" "archive" {
  bucket = aws_s3_bucket.archive.id

  rule {
    id     = "cold"
    status = "Enabled"

    filter {
      and {
        prefix = "reports/"
        tags = {
          class = "cold"
          owner = "finance"
        }
      }
    }

    transition {
      days          = 90
      storage_class = "GLACIER"
    }
  }

  dynamic "rule" {
    for_each = var.expiring

    content {
      id     = rule.key
      status = "Enabled"

      filter {
        prefix = try(length(rule.value.tags), 0) > 0 ? null : rule.value.prefix

        dynamic "and" {
          for_each = try(length(rule.value.tags), 0) > 0 ? [1] : []

          content {
            prefix = rule.value.prefix
            tags   = rule.value.tags
          }
        }
      }

      expiration {
        days = 7
      }
    }
  }
}
