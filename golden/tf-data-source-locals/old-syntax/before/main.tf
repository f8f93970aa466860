terraform {
    required_version = ">= 0.11"
}

resource "aws_iam_role" "web-app" {
    name = "web"
    assume_role_policy = "{}"
}

data "aws_iam_policy_document" "pass" {
    statement {
        actions = ["iam:PassRole"]
        resources = ["${aws_iam_role.web-app.arn}"]
    }
}
