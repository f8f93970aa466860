variable "lock_down" {
  type = bool
}

resource "aws_s3_bucket" "this" {
  bucket = "logs"
  policy = jsonencode({ Statement = [] })

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket_public_access_block" "this" {
  bucket = aws_s3_bucket.this.id

  block_public_policy = var.lock_down
}

output "name" {
  value = aws_s3_bucket.this.id
}
