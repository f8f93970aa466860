locals {
  protected_id = one(aws_s3_bucket.protected[*].id)
}

resource "aws_s3_bucket_acl" "one_line" {
  bucket = "acme-one"
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_acl" "protected" {
  bucket = local.protected_id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_acl" "listed" {
  for_each = aws_s3_bucket.listed

  bucket = each.value.id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_acl" "everything" {
  bucket = aws_s3_bucket.everything.id
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_acl" "torn" {
  bucket = aws_s3_bucket.torn.bucket
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_acl" "look_alike" {
  bucket = "${aws_s3_bucket.versioned.id}-copy"
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket_versioning" "versioned" {
  bucket = aws_s3_bucket.versioned.id

  versioning_configuration {
    status = "Enabled"
  }
}
