variable "permission" {
  default = "aoss:ReadDocument"
}

variable "public" {
  default = true
}

variable "audited" {
  default = false
}

resource "aws_opensearchserverless_access_policy" "teams" {
  for_each = {
    red  = "logs"
    blue = "events"
  }

  name        = "${each.key}-team-may-read-its-indexes"
  type        = "data"
  description = "What ${each.key} may do"
  policy = jsonencode([{
    Principal = ["arn:aws:iam::123456789012:role/${each.key}"]
    Rules = [{
      ResourceType = "index"
      Resource     = ["index/${each.value}/*"] # every index
      Permission   = [var.permission]
    }]
  }])
}

# The collections' way in.
resource "aws_opensearchserverless_security_policy" "network" {
  count = 2

  name   = "network-${count.index}"
  type   = "network"
  policy = <<-JSON
    [{"AllowFromPublic": ${var.public}, "Rules": [{"ResourceType": "collection", "Resource": ["collection/shard-${count.index}"]}]}]
  JSON

  lifecycle {
    ignore_changes = [description]
  }
}

resource "aws_iam_role" "auditor" {
  count = var.audited ? 1 : 0

  assume_role_policy = jsonencode({ Statement = [] })
}

# With no role, its policy can't be worked out.
resource "aws_opensearchserverless_access_policy" "auditor" {
  count = var.audited ? 1 : 0

  name   = "auditors-may-read-all-the-things"
  type   = "data"
  policy = jsonencode([{ Principal = [aws_iam_role.auditor[0].arn], Rules = [] }])
}
