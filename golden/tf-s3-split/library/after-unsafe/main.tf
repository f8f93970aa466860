variable "buckets" {
  type = any
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets

  bucket = "acme-${each.key}"
}

resource "aws_s3_bucket_policy" "this" {
  for_each = { for key, value in var.buckets : key => value if try(length(value.policy), 0) > 0 }

  bucket = aws_s3_bucket.this[each.key].id
  policy = lookup(each.value, "policy", "")
}

variable "create" {
  type    = bool
  default = true
}

variable "versioned" {
  type    = bool
  default = true
}

variable "logged" {
  type    = bool
  default = true
}

variable "log_prefix" {
  type = string
}

variable "policy" {
  type = string
}

resource "aws_s3_bucket" "logs" {
  count = var.create && var.logged ? 1 : 0

  bucket = "acme-logs"
}

# Every plan already needs `logged`, but not `versioned`. The policy may be null.
resource "aws_s3_bucket" "one" {
  count = var.create ? 1 : 0

  bucket = "acme-one"
}

resource "aws_s3_bucket_policy" "one" {
  count = var.create ? 1 : 0

  bucket = aws_s3_bucket.one[0].id
  policy = var.policy
}

resource "aws_s3_bucket_versioning" "one" {
  count = var.create && var.versioned ? 1 : 0

  bucket = aws_s3_bucket.one[0].id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_logging" "one" {
  count = var.create && var.logged ? 1 : 0

  bucket = aws_s3_bucket.one[0].id

  target_bucket = aws_s3_bucket.logs[0].id
  target_prefix = var.log_prefix != null ? var.log_prefix : ""
}
