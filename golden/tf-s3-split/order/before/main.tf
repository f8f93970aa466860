resource "aws_s3_bucket" "source" {
  bucket = "order-source"

  versioning {
    enabled = true
  }

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/replication"

    rules {
      id     = "everything"
      status = "Enabled"

      destination {
        bucket        = aws_s3_bucket.replica.arn
        storage_class = "STANDARD_IA"
      }
    }
  }
}

resource "aws_s3_bucket" "replica" {
  bucket = "order-replica"

  versioning {
    enabled = true
  }
}

resource "aws_s3_object" "readme" {
  bucket  = aws_s3_bucket.source.id
  key     = "README"
  content = "Replicated."
}

resource "aws_s3_bucket" "public" {
  bucket = "order-public"
  acl    = "public-read"
}

resource "aws_s3_bucket_ownership_controls" "public" {
  bucket = aws_s3_bucket.public.id

  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}

resource "aws_s3_bucket_public_access_block" "public" {
  bucket = aws_s3_bucket.public.id

  block_public_acls = false
}
