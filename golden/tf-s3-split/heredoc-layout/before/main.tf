resource "aws_s3_bucket" "logs" {
  bucket = "acme-logs"

  policy = <<EOT
{"Resource": "${join(
  "/",
  ["a", "b"],
)}"}
EOT

tags = {
  Team = "web"
}
}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"

  policy = <<-EOT
    {"Statement": [%{for name in [
  "a",
  "b",
  ]}"${name}",%{endfor}${jsonencode({
    Sid = "last"
})}]}
  EOT

versioning {
  enabled = true
}
}

resource "aws_s3_bucket_public_access_block" "site" {
  bucket = aws_s3_bucket.site.id
}
