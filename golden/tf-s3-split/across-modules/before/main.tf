module "logs" {
  source = "./logs"

  # Were the policy to wait for the block, which reads this, the output would wait for itself.
  lock_down = module.logs.name != "public"
}

resource "aws_cloudtrail" "direct" {
  name           = "direct"
  s3_bucket_name = module.logs.name
}

resource "aws_s3_bucket_versioning" "logs" {
  bucket = module.logs.name

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket" "audit" {
  bucket = "audit"
  policy = jsonencode({ Statement = [] })
}

module "trail" {
  source = "./trail"

  bucket = aws_s3_bucket.audit.id
}

resource "aws_s3_bucket" "by_arn" {
  bucket = "by-arn"
  policy = jsonencode({ Statement = [] })
}

module "other_trail" {
  source = "./trail"

  bucket = trimprefix(aws_s3_bucket.by_arn.arn, "arn:aws:s3:::")
}
