terraform {
  required_version = "~> 0.14.0"
}

resource "aws_s3_bucket" "this" {
  for_each = toset(["logs"])
  bucket   = "acme-${each.key}"
}
