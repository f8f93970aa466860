terraform {
  required_version = ">= 1.7"
}

variable "history" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "named" {
  bucket = "imported-named"
}

resource "aws_s3_bucket_acl" "named" {
  bucket = aws_s3_bucket.named.id
  acl    = "log-delivery-write"
}

import {
  to = aws_s3_bucket_acl.named
  id = "imported-named,log-delivery-write"
}

resource "aws_s3_bucket_versioning" "named" {
  count = var.history ? 1 : 0

  bucket = aws_s3_bucket.named.id

  versioning_configuration {
    status = "Enabled"
  }
}

import {
  for_each = var.history ? [0] : []

  to = aws_s3_bucket_versioning.named[each.key]
  id = "imported-named"
}

resource "aws_s3_bucket_website_configuration" "named" {
  bucket = aws_s3_bucket.named.id

  index_document {
    suffix = "index.html"
  }
}

import {
  to = aws_s3_bucket_website_configuration.named
  id = "imported-named"
}

resource "aws_s3_bucket" "counted" {
  count = 2

  bucket = "imported-${count.index}"
}

resource "aws_s3_bucket_request_payment_configuration" "counted" {
  count = 2

  bucket = aws_s3_bucket.counted[count.index].id
  payer  = "Requester"
}

import {
  for_each = range(2)

  to = aws_s3_bucket_request_payment_configuration.counted[each.key]
  id = aws_s3_bucket.counted[each.key].id
}

resource "aws_s3_bucket" "keyed" {
  for_each = { docs = true, shop = false }

  bucket = "imported-${each.key}"
}

resource "aws_s3_bucket_versioning" "keyed" {
  for_each = { for key, value in { docs = true, shop = false } : key => value if value }

  bucket = aws_s3_bucket.keyed[each.key].id

  versioning_configuration {
    status = "Enabled"
  }
}

import {
  for_each = { for key, value in { docs = true, shop = false } : key => value if value }

  to = aws_s3_bucket_versioning.keyed[each.key]
  id = aws_s3_bucket.keyed[each.key].id
}
