variable "buckets" {
  type = map(map(string))
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets

  bucket = "acme-${each.key}"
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
  acl    = var.public ? "public-read" : "private"
}

resource "aws_s3_bucket" "any" {
  bucket = "acme-any"
  acl    = var.acl
}
