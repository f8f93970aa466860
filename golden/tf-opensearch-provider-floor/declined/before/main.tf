variable "policy" {}

resource "aws_opensearchserverless_lifecycle_policy" "events" {
  name   = "events"
  type   = "retention"
  policy = var.policy
}
