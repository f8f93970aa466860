resource "aws_iam_policy" "logs" {
  name   = "logs"
  policy = file("${path.module}/logs.json")
}

resource "aws_iam_role" "api" {
  name               = "api"
  assume_role_policy = file("${path.module}/trust.json")
}

resource "aws_iam_role_policy_attachment" "api" {
  role       = aws_iam_role.api.name
  policy_arn = aws_iam_policy.logs.arn
}

removed {
  from = aws_iam_policy_attachment.api

  lifecycle {
    destroy = false
  }
}

resource "aws_iam_role_policy_attachment" "worker" {
  role       = "worker"
  policy_arn = aws_iam_policy.logs.arn
}
