variable "history" {
  type    = bool
  default = true
}

resource "aws_s3_bucket" "logs" {
  bucket_prefix = "logs-"
}

module "store" {
  source = "./store"

  versioned  = var.history
  log_bucket = aws_s3_bucket.logs.id
  cors       = [{ origin = "https://${aws_s3_bucket.logs.bucket_domain_name}" }]
  policy     = jsonencode({ Statement = [{ Resource = aws_s3_bucket.logs.arn }] })
}
