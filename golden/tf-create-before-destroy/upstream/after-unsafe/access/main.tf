resource "aws_iam_role" "this" {
  name_prefix = "workers-"
}

resource "aws_iam_instance_profile" "this" {
  role = aws_iam_role.this.name
}

resource "aws_iam_role_policy_attachment" "this" {
  role       = aws_iam_role.this.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"
}

output "profile" {
  value = aws_iam_instance_profile.this.name
}

output "attached_profile" {
  value      = aws_iam_instance_profile.this.name
  depends_on = [aws_iam_role_policy_attachment.this]
}
