resource "aws_s3_bucket" "logs" {
  bucket = "old-logs"
  acl    = "log-delivery-write"

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::123456789012:root" }
      Action    = "s3:*"
      Resource  = ["arn:aws:s3:::old-logs", "arn:aws:s3:::old-logs/*"]
    }]
  })
}
