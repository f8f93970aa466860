variable "create" {
  type    = bool
  default = true
}

variable "accelerate" {
  type    = bool
  default = false
}

variable "payer" {
  type    = string
  default = null
}

variable "audit" {
  type    = object({ bucket = string, versioned = bool })
  default = null
}

locals {
  shards = ["hot", "cold", "warm"]

  sites = {
    docs = { versioned = true, index = "index.html", origins = ["https://a.example.com"] }
    shop = { versioned = false, index = null, origins = [] }
  }
}

resource "aws_s3_bucket" "optional" {
  count = var.create ? 1 : 0

  bucket              = "instances-optional"
  acceleration_status = var.accelerate ? "Enabled" : null
  request_payer       = var.payer

  versioning {
    enabled = true
  }
}

# With no bucket, nothing may read `var.audit.versioned`.
resource "aws_s3_bucket" "audit" {
  count = var.audit != null ? 1 : 0

  bucket = var.audit.bucket

  versioning {
    enabled = var.audit.versioned
  }
}

resource "aws_s3_bucket" "shard" {
  count = length(local.shards)

  bucket = "instances-${local.shards[count.index]}"

  versioning {
    enabled = local.shards[count.index] != "cold"
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://${count.index}.example.com"]
  }

  dynamic "website" {
    for_each = count.index == 2 ? [1] : []

    content {
      index_document = "${local.shards[count.index]}.html"
    }
  }
}

resource "aws_s3_bucket" "site" {
  for_each = local.sites

  bucket = "instances-${each.key}"

  versioning {
    enabled = each.value.versioned
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  dynamic "cors_rule" {
    for_each = each.value.origins

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }

  dynamic "website" {
    for_each = each.value.index == null ? [] : [each.value.index]

    content {
      index_document = website.value
    }
  }
}

resource "aws_s3_bucket" "team" {
  for_each = toset(["red", "blue"])

  bucket = "instances-${each.value}"

  versioning {
    enabled = var.create
  }
}

output "sites" {
  value = { for name, site in aws_s3_bucket.site : name => site.website_endpoint }
}

output "shards" {
  value = aws_s3_bucket.shard[*].website_endpoint
}
