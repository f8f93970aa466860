provider "aws" {
  alias = "west"
}

resource "aws_s3_bucket" "logs" {}

data "aws_s3_bucket" "lookup" {
  bucket = aws_s3_bucket.logs.id
}

data "aws_iam_policy_document" "no_resources" {
  provider  = aws.west
  policy_id = "aws_s3_bucket.logs.id $${aws_s3_bucket.logs.id} ${path.module}"
}

# stackmend: ignore[tf-data-source-locals] read late on purpose
data "aws_iam_policy_document" "silenced" {
  policy_id = aws_s3_bucket.logs.id
}
