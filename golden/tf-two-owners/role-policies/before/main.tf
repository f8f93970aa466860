locals {
  role_trust = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  role_read  = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  more       = []
  documents  = { queue = local.role_read, table = local.role_read }
}

resource "aws_iam_policy" "base" {
  name   = "base"
  policy = local.role_read
}

resource "aws_iam_policy" "extra" {
  name   = "extra"
  policy = local.role_read
}

resource "aws_iam_role" "app" {
  name                = "app"
  assume_role_policy  = local.role_trust
  managed_policy_arns = concat([aws_iam_policy.base.arn], local.more)

  # What it can't start without.
  inline_policy {
    name   = "boot"
    policy = local.role_read
  }

  dynamic "inline_policy" {
    for_each = local.documents

    content {
      name   = inline_policy.key
      policy = inline_policy.value
    }
  }
}

resource "aws_iam_role_policy_attachment" "extra" {
  role       = aws_iam_role.app.id
  policy_arn = aws_iam_policy.extra.arn
}

resource "aws_iam_role_policy" "later" {
  name   = "later"
  role   = aws_iam_role.app.id
  policy = local.role_read
}

resource "aws_iam_role" "strict" {
  name               = "strict"
  assume_role_policy = local.role_trust
}

resource "aws_iam_role_policy_attachments_exclusive" "strict" {
  role_name   = aws_iam_role.strict.name
  policy_arns = [aws_iam_policy.base.arn]
}

resource "aws_iam_role_policy_attachment" "strict" {
  role       = aws_iam_role.strict.name
  policy_arn = aws_iam_policy.extra.arn
}
