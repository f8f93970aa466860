data "aws_caller_identity" "current" {}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["sqs:ReceiveMessage"]
    resources = ["arn:aws:sqs:*:${data.aws_caller_identity.current.account_id}:reports"]
  }
}

resource "aws_iam_policy" "read" {
  name   = "read-reports"
  policy = data.aws_iam_policy_document.read.json
}
