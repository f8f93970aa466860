locals {
  empty    = jsonencode({ Statement = [] })
  policies = { read = local.empty, write = local.empty }
  audited  = terraform.workspace == "prod"
}

resource "aws_iam_role" "api" {
  assume_role_policy = local.empty

  # Reads its own settings.
  inline_policy {
    name   = "settings"
    policy = local.empty # no secrets
  }

  dynamic "inline_policy" {
    for_each = local.audited ? [1] : []

    content {
      name   = "audit"
      policy = local.empty
    }
  }
}

resource "aws_lambda_function" "api" {
  function_name = "api"
  role          = aws_iam_role.api.arn
  image_uri     = "example.com/api"
}

resource "aws_iam_role" "looped" {
  assume_role_policy = local.empty

  dynamic "inline_policy" {
    for_each = local.policies

    content {
      name   = inline_policy.key
      policy = inline_policy.value
    }
  }
}

resource "aws_iam_role" "bare" {
  assume_role_policy  = local.empty
  managed_policy_arns = []

  inline_policy {}
}

resource "aws_iam_role" "contested" {
  assume_role_policy  = local.empty
  managed_policy_arns = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
}

resource "aws_iam_role_policy_attachment" "contested" {
  role       = aws_iam_role.contested.name
  policy_arn = "arn:aws:iam::aws:policy/SecurityAudit"
}

resource "aws_iam_role" "left_to_others" {
  assume_role_policy  = local.empty
  managed_policy_arns = []

  lifecycle {
    ignore_changes = [managed_policy_arns]
  }
}
