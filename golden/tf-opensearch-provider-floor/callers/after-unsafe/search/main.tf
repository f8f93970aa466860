variable "policy" {}

resource "aws_opensearchserverless_access_policy" "events" {
  name   = "events"
  type   = "data"
  policy = var.policy
}
