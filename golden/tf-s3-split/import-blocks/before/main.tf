terraform {
  required_version = ">= 1.7"
}

variable "history" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "named" {
  bucket = "imported-named"
  acl    = "log-delivery-write"

  versioning {
    enabled = var.history
  }

  website {
    index_document = "index.html"
  }
}

resource "aws_s3_bucket" "counted" {
  count = 2

  bucket        = "imported-${count.index}"
  request_payer = "Requester"
}

resource "aws_s3_bucket" "keyed" {
  for_each = { docs = true, shop = false }

  bucket = "imported-${each.key}"

  versioning {
    enabled = each.value
  }
}
