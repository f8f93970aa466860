variable "buckets" {
  type = any
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets

  bucket = "acme-${each.key}"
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
  policy = var.policy

  versioning {
    enabled = var.versioned
  }
}

resource "aws_s3_bucket_logging" "one" {
  count = var.create && var.logged ? 1 : 0

  bucket = aws_s3_bucket.one[0].id

  target_bucket = aws_s3_bucket.logs[0].id
  target_prefix = var.log_prefix != null ? var.log_prefix : ""
}
