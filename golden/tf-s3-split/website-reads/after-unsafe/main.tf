variable "serve" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "one" {
  count = var.serve ? 1 : 0

  bucket = "one"
}

resource "aws_s3_bucket_website_configuration" "one" {
  count = var.serve ? 1 : 0

  bucket = aws_s3_bucket.one[0].id

  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket" "many" {
  for_each = toset(["docs", "shop"])

  bucket = each.key
}

resource "aws_s3_bucket_website_configuration" "many" {
  for_each = toset(["docs", "shop"])

  bucket = aws_s3_bucket.many[each.key].id

  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket" "maybe" {
  bucket = "maybe"
}

resource "aws_s3_bucket_website_configuration" "maybe" {
  count = var.serve ? 1 : 0

  bucket = aws_s3_bucket.maybe.id

  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket" "booted" {
  bucket = "booted"
}

resource "aws_s3_bucket_website_configuration" "booted" {
  bucket = aws_s3_bucket.booted.id

  index_document {
    suffix = "index.html"
  }
}

resource "aws_s3_bucket" "passed" {
  bucket = "passed"
}

resource "aws_s3_bucket_website_configuration" "passed" {
  bucket = aws_s3_bucket.passed.id

  index_document {
    suffix = "index.html"
  }
}
