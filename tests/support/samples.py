"""Small inputs with one safe finding each."""

POLICY = """\
resource "aws_s3_bucket" "logs" {}

data "aws_iam_policy_document" "read" {
  statement {
    resources = [aws_s3_bucket.logs.arn]
  }
}
"""

GRANT = """\
import pulumi_gcp as gcp

gcp.storage.BucketIAMMember("reader", bucket="b", role="roles/viewer", member="allUsers")
"""

ONLY_POLICY = ("--select", "tf-data-source-locals")
