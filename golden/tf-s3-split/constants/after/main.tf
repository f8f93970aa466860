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
}

resource "aws_s3_bucket_versioning" "placeholders" {
  count = local.versioned ? 1 : 0

  bucket = aws_s3_bucket.placeholders.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket" "splat" {
  bucket = "splat"
}

locals {
  splat_website = try((var.site[*])[0], null)
}

resource "aws_s3_bucket_website_configuration" "splat" {
  count = length(var.site[*]) > 0 ? 1 : 0

  bucket = aws_s3_bucket.splat.id

  index_document {
    suffix = local.splat_website.index
  }
}

resource "aws_s3_bucket" "redirect" {
  bucket = "redirect"
}

resource "aws_s3_bucket_website_configuration" "redirect" {
  bucket = aws_s3_bucket.redirect.id

  dynamic "redirect_all_requests_to" {
    for_each = var.redirect != null && var.redirect != "" ? [1] : []

    content {
      host_name = trimprefix(trimprefix(var.redirect, "https://"), "http://")
      protocol  = try(regex("^(https?)://", var.redirect)[0], null)
    }
  }
}

resource "aws_s3_bucket" "chosen" {
  for_each = local.versioned ? { a = true } : { a = true, b = false }

  bucket = "chosen-${each.key}"
}

resource "aws_s3_bucket_versioning" "chosen" {
  for_each = {
    for key, value in(local.versioned ? { a = true } : { a = true, b = false }) : key => value if value
  }

  bucket = aws_s3_bucket.chosen[each.key].id

  versioning_configuration {
    status = "Enabled"
  }
}
