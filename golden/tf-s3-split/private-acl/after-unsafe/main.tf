variable "buckets" {
  type = map(map(string))
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets

  bucket = "acme-${each.key}"
}

resource "aws_s3_bucket_acl" "this" {
  for_each = {
    for key, value in var.buckets : key => value if coalesce(lookup(value, "acl", "private"), "private") != "private"
  }

  bucket = aws_s3_bucket.this[each.key].id
  acl    = lookup(each.value, "acl", "private")
}

variable "public" {
  type = bool
}

variable "acl" {
  type    = string
  default = "private"
}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"
}

resource "aws_s3_bucket_acl" "site" {
  count = var.public ? 1 : 0

  bucket = aws_s3_bucket.site.id
  acl    = "public-read"
}

resource "aws_s3_bucket" "any" {
  bucket = "acme-any"
}

resource "aws_s3_bucket_acl" "any" {
  count = var.acl != null && var.acl != "private" ? 1 : 0

  bucket = aws_s3_bucket.any.id
  acl    = var.acl
}
