data "aws_region" "current" {}

resource "aws_iam_role" "app" {
  name               = "app-${data.aws_region.current.name}"
  assume_role_policy = file("${path.module}/trust.json")
}
