resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"

  tags = {
    Team = "web"
  }
}

resource "aws_s3_bucket_policy" "logs" {
  bucket = aws_s3_bucket.logs.id
  policy = <<EOT
{"Resource": "${join(
  "/",
  ["a", "b"],
)}"}
EOT
}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"
}

resource "aws_s3_bucket_public_access_block" "site" {
  bucket = aws_s3_bucket.site.id
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = <<-EOT
    {"Statement": [%{for name in [
  "a",
  "b",
  ]}"${name}",%{endfor}${jsonencode({
    Sid = "last"
})}]}
  EOT

depends_on = [aws_s3_bucket_public_access_block.site]
}

resource "aws_s3_bucket_versioning" "site" {
  bucket = aws_s3_bucket.site.id

  versioning_configuration {
    status = "Enabled"
  }
}
