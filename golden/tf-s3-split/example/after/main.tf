variable "keep_history" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"
}

# Editors restore old pages from here.
resource "aws_s3_bucket_versioning" "site" {
  count = var.keep_history ? 1 : 0

  bucket = aws_s3_bucket.site.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  index_document {
    suffix = "index.html"
  }
}

output "endpoint" {
  value = aws_s3_bucket_website_configuration.site.website_endpoint
}
