data "aws_iam_policy_document" "overridden" {
  version = "2012-10-17"
}
