locals {
  empty    = jsonencode({ Statement = [] })
  policies = { read = local.empty, write = local.empty }
  audited  = terraform.workspace == "prod"
}

resource "aws_iam_role" "api" {
  assume_role_policy = local.empty
}

# Reads its own settings.
resource "aws_iam_role_policy" "api_settings" {
  role   = aws_iam_role.api.name
  name   = "settings"
  policy = local.empty # no secrets
}

resource "aws_iam_role_policy" "api_audit" {
  count = local.audited ? 1 : 0

  role   = aws_iam_role.api.name
  name   = "audit"
  policy = local.empty
}

resource "aws_iam_role_policies_exclusive" "api" {
  role_name = aws_iam_role.api.name
  policy_names = concat(
    ["settings"],
    local.audited ? ["audit"] : [],
  )

  depends_on = [
    aws_iam_role_policy.api_settings,
    aws_iam_role_policy.api_audit,
  ]
}

resource "aws_lambda_function" "api" {
  function_name = "api"
  role          = aws_iam_role.api.arn
  image_uri     = "example.com/api"

  depends_on = [
    aws_iam_role_policy.api_settings,
    aws_iam_role_policy.api_audit,
    aws_iam_role_policies_exclusive.api,
  ]
}

resource "aws_iam_role" "looped" {
  assume_role_policy = local.empty
}

resource "aws_iam_role_policy" "looped" {
  for_each = { for key, item in local.policies : key => item }

  role   = aws_iam_role.looped.name
  name   = each.key
  policy = each.value
}

resource "aws_iam_role_policies_exclusive" "looped" {
  role_name    = aws_iam_role.looped.name
  policy_names = [for key, item in local.policies : key]

  depends_on = [aws_iam_role_policy.looped]
}

resource "aws_iam_role" "bare" {
  assume_role_policy = local.empty
}

resource "aws_iam_role_policy_attachments_exclusive" "bare" {
  role_name   = aws_iam_role.bare.name
  policy_arns = []
}

resource "aws_iam_role_policies_exclusive" "bare" {
  role_name    = aws_iam_role.bare.name
  policy_names = []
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
