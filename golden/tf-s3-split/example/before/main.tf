variable "keep_history" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"
  acl    = "private"

  # Editors restore old pages from here.
  versioning {
    enabled = var.keep_history
  }

  website {
    index_document = "index.html"
  }
}

output "endpoint" {
  value = aws_s3_bucket.site.website_endpoint
}
