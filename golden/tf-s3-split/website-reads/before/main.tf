variable "serve" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "one" {
  count = var.serve ? 1 : 0

  bucket = "one"

  website {
    index_document = "index.html"
  }
}

resource "aws_s3_bucket" "many" {
  for_each = toset(["docs", "shop"])

  bucket = each.key

  website {
    index_document = "index.html"
  }
}

resource "aws_s3_bucket" "maybe" {
  bucket = "maybe"

  dynamic "website" {
    for_each = var.serve ? [1] : []

    content {
      index_document = "index.html"
    }
  }
}

resource "aws_s3_bucket" "booted" {
  bucket = "booted"

  website {
    index_document = "index.html"
  }
}

resource "aws_s3_bucket" "passed" {
  bucket = "passed"

  website {
    index_document = "index.html"
  }
}
