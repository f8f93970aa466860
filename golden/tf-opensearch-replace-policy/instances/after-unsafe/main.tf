variable "permission" {
  default = "aoss:ReadDocument"
}

variable "public" {
  default = true
}

variable "audited" {
  default = false
}

locals {
  teams_instances = {
    red  = "logs"
    blue = "events"
  }
  teams_policy = {
    for key, value in local.teams_instances : key => jsonencode([{
      Principal = ["arn:aws:iam::123456789012:role/${key}"]
      Rules = [{
        ResourceType = "index"
        Resource     = ["index/${value}/*"] # every index
        Permission   = [var.permission]
      }]
    }])
  }
  teams_description = {
    for key, value in local.teams_instances : key => "What ${key} may do"
  }
}

# AWS providers before 5.70.0 fail to update this policy, so an edit renames it instead.
resource "random_string" "teams_suffix" {
  for_each = local.teams_instances

  length  = 6
  special = false
  upper   = false

  keepers = {
    policy      = local.teams_policy[each.key]
    description = local.teams_description[each.key]
  }
}

resource "aws_opensearchserverless_access_policy" "teams" {
  for_each = local.teams_instances

  name        = "${substr("${each.key}-team-may-read-its-indexes", 0, 25)}-${random_string.teams_suffix[each.key].result}"
  type        = "data"
  description = local.teams_description[each.key]
  policy      = local.teams_policy[each.key]

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [policy]
  }
}

locals {
  network_policy = [
    for index in range(2) : <<-JSON
      [{"AllowFromPublic": ${var.public}, "Rules": [{"ResourceType": "collection", "Resource": ["collection/shard-${index}"]}]}]
    JSON
  ]
}

# AWS providers before 5.70.0 fail to update this policy, so an edit renames it instead.
resource "random_string" "network_suffix" {
  count = 2

  length  = 6
  special = false
  upper   = false

  keepers = {
    policy = local.network_policy[count.index]
  }
}

# The collections' way in.
resource "aws_opensearchserverless_security_policy" "network" {
  count = 2

  name   = "${substr("network-${count.index}", 0, 25)}-${random_string.network_suffix[count.index].result}"
  type   = "network"
  policy = local.network_policy[count.index]

  lifecycle {
    ignore_changes        = [description, policy]
    create_before_destroy = true
  }
}

resource "aws_iam_role" "auditor" {
  count = var.audited ? 1 : 0

  assume_role_policy = jsonencode({ Statement = [] })
}

locals {
  auditor_policy = [
    for index in range(var.audited ? 1 : 0) : jsonencode([{ Principal = [aws_iam_role.auditor[0].arn], Rules = [] }])
  ]
}

# AWS providers before 5.70.0 fail to update this policy, so an edit renames it instead.
resource "random_string" "auditor_suffix" {
  count = var.audited ? 1 : 0

  length  = 6
  special = false
  upper   = false

  keepers = {
    policy = local.auditor_policy[count.index]
  }
}

# With no role, its policy can't be worked out.
resource "aws_opensearchserverless_access_policy" "auditor" {
  count = var.audited ? 1 : 0

  name   = "auditors-may-read-all-the-${random_string.auditor_suffix[count.index].result}"
  type   = "data"
  policy = local.auditor_policy[count.index]

  lifecycle {
    create_before_destroy = true
    ignore_changes        = [policy]
  }
}
