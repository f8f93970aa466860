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

  bucket = "instances-optional"
}

resource "aws_s3_bucket_versioning" "optional" {
  count = var.create ? 1 : 0

  bucket = aws_s3_bucket.optional[0].id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_accelerate_configuration" "optional" {
  count = var.create && var.accelerate ? 1 : 0

  bucket = aws_s3_bucket.optional[0].id
  status = "Enabled"
}

resource "aws_s3_bucket_request_payment_configuration" "optional" {
  count = var.create && var.payer != null ? 1 : 0

  bucket = aws_s3_bucket.optional[0].id
  payer  = var.payer
}

# With no bucket, nothing may read `var.audit.versioned`.
resource "aws_s3_bucket" "audit" {
  count = var.audit != null ? 1 : 0

  bucket = var.audit.bucket
}

resource "aws_s3_bucket_versioning" "audit" {
  count = var.audit != null ? (var.audit.versioned ? 1 : 0) : 0

  bucket = aws_s3_bucket.audit[0].id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket" "shard" {
  count = length(local.shards)

  bucket = "instances-${local.shards[count.index]}"
}

resource "aws_s3_bucket_versioning" "shard" {
  for_each = { for index in range(length(local.shards)) : index => index if local.shards[index] != "cold" }

  bucket = aws_s3_bucket.shard[each.value].id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_cors_configuration" "shard" {
  count = length(local.shards)

  bucket = aws_s3_bucket.shard[count.index].id

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://${count.index}.example.com"]
  }
}

resource "aws_s3_bucket_website_configuration" "shard" {
  for_each = { for index in range(length(local.shards)) : index => index if index == 2 }

  bucket = aws_s3_bucket.shard[each.value].id

  index_document {
    suffix = "${local.shards[each.value]}.html"
  }
}

resource "aws_s3_bucket" "site" {
  for_each = local.sites

  bucket = "instances-${each.key}"
}

resource "aws_s3_bucket_versioning" "site" {
  for_each = { for key, value in local.sites : key => value if value.versioned }

  bucket = aws_s3_bucket.site[each.key].id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "site" {
  for_each = local.sites

  bucket = aws_s3_bucket.site[each.key].id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_cors_configuration" "site" {
  for_each = { for key, value in local.sites : key => value if length(value.origins) > 0 }

  bucket = aws_s3_bucket.site[each.key].id

  dynamic "cors_rule" {
    for_each = each.value.origins

    content {
      allowed_methods = ["GET"]
      allowed_origins = [cors_rule.value]
    }
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  for_each = { for key, value in local.sites : key => value if value.index != null }

  bucket = aws_s3_bucket.site[each.key].id

  index_document {
    suffix = each.value.index
  }
}

resource "aws_s3_bucket" "team" {
  for_each = toset(["red", "blue"])

  bucket = "instances-${each.value}"
}

resource "aws_s3_bucket_versioning" "team" {
  for_each = var.create ? toset(["red", "blue"]) : toset([])

  bucket = aws_s3_bucket.team[each.key].id

  versioning_configuration {
    status = "Enabled"
  }
}

output "sites" {
  value = { for name, site in aws_s3_bucket.site : name => try(aws_s3_bucket_website_configuration.site[name].website_endpoint, null) }
}

output "shards" {
  value = [for i in range(length(aws_s3_bucket.shard)) : try(aws_s3_bucket_website_configuration.shard[i].website_endpoint, null)]
}
