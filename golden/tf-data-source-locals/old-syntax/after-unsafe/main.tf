terraform {
    required_version = ">= 0.11"
}

resource "aws_iam_role" "web-app" {
    name = "web"
    assume_role_policy = "{}"
}

# Through locals, data sources are read at plan time even when these resources change.
locals {
    web_app_role_arn = aws_iam_role.web-app.arn
}

data "aws_iam_policy_document" "pass" {
    statement {
        actions = ["iam:PassRole"]
        resources = ["${local.web_app_role_arn}"]
    }
}
