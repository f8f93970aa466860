resource "aws_eks_cluster" "apps" {
  name = "apps"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_instance" "bastion" {}

data "aws_iam_policy_document" "trust" {
  statement {
    condition {
      test     = "StringEquals"
      variable = "${trimprefix(aws_eks_cluster.apps.identity[0].oidc[0].issuer, "https://")}:aud"
      values   = ["sts.amazonaws.com"]
    }

    condition {
      test     = "IpAddress"
      variable = "aws:VpcSourceIp"
      values   = [aws_vpc.main.cidr_block]
    }
  }
}

# An instance's address changes when a resize restarts it.
data "aws_iam_policy_document" "bastion" {
  policy_id = aws_instance.bastion.public_ip
}
