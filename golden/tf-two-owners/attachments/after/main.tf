locals {
  trust     = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
  reading   = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
  team_list = ["ann", "bo"]
  teams     = { red = ["ann"], blue = ["ann", "bo"] }
}

resource "aws_iam_policy" "shared" {
  name   = "shared"
  policy = local.reading
}

resource "aws_iam_policy" "team" {
  for_each = local.teams

  name   = "team-${each.key}"
  policy = local.reading
}

resource "aws_iam_role" "web" {
  name               = "web"
  assume_role_policy = local.trust
}

resource "aws_iam_role" "batch" {
  name               = "batch"
  assume_role_policy = local.trust
}

resource "aws_iam_role" "audit" {
  name               = "audit"
  assume_role_policy = local.trust
}

resource "aws_iam_user" "member" {
  for_each = toset(local.team_list)

  name = each.key
}

resource "aws_iam_group" "support" {
  name = "support"
}

# Everyone who reads.
resource "aws_iam_role_policy_attachment" "shared_web" {
  role       = aws_iam_role.web.name # serves the files
  policy_arn = aws_iam_policy.shared.arn

  depends_on = [aws_iam_user.member]
}

resource "aws_iam_role_policy_attachment" "shared_batch" {
  role       = aws_iam_role.batch.name
  policy_arn = aws_iam_policy.shared.arn

  depends_on = [aws_iam_user.member]
}

resource "aws_iam_user_policy_attachment" "shared" {
  for_each = toset(local.team_list)

  user       = each.value
  policy_arn = aws_iam_policy.shared.arn

  depends_on = [aws_iam_user.member]
}

resource "aws_iam_group_policy_attachment" "shared_support" {
  group      = aws_iam_group.support.name
  policy_arn = aws_iam_policy.shared.arn

  depends_on = [aws_iam_user.member]
}

# shown nowhere
removed {
  from = aws_iam_policy_attachment.shared

  lifecycle {
    destroy = false
  }
}

resource "aws_iam_user_policy_attachment" "team" {
  for_each = merge([
    for key, value in local.teams : {
      for user in toset(value) :
      "${key}/${user}" => { key = key, user = user }
    }
  ]...)

  user       = each.value.user
  policy_arn = aws_iam_policy.team[each.value.key].arn

  depends_on = [aws_iam_user.member]
}

removed {
  from = aws_iam_policy_attachment.team

  lifecycle {
    destroy = false
  }
}

resource "aws_iam_role_policy_attachment" "audit" {
  for_each = { shared = aws_iam_policy.shared.arn, red = aws_iam_policy.team["red"].arn }

  role       = aws_iam_role.audit.name
  policy_arn = each.value

  depends_on = [
    aws_iam_role_policy_attachment.shared_web,
    aws_iam_role_policy_attachment.shared_batch,
    aws_iam_user_policy_attachment.shared,
    aws_iam_group_policy_attachment.shared_support,
  ]
}
