provider "aws" {
  region = "us-east-1"

  # Saves a call.
}

variable "in_vpc" {
  type    = bool
  default = true
}

variable "cores" {
  type    = number
  default = null
}

variable "addons" {
  type = map(object({
    conflicts = optional(string)
  }))
  default = {}
}

variable "base_policy" {
  type    = string
  default = null
}

variable "shards" {
  type    = number
  default = 0
}

resource "aws_eip" "nat" {
  domain = var.in_vpc ? "vpc" : null # off in the oldest account

  lifecycle {
    ignore_changes = [domain, tags]
  }
}

resource "aws_eks_addon" "each" {
  for_each = var.addons

  cluster_name                = "main"
  addon_name                  = each.key
  resolve_conflicts_on_create = each.value.conflicts == "PRESERVE" ? "NONE" : each.value.conflicts
  resolve_conflicts_on_update = each.value.conflicts

  lifecycle {
    ignore_changes = [
      resolve_conflicts_on_create,
      resolve_conflicts_on_update,
    ]
  }
}

resource "aws_instance" "solver" {
  ami           = "ami-12c6146b"
  instance_type = "c5.xlarge"

  dynamic "cpu_options" {
    for_each = var.cores != null ? [1] : []

    content {
      # The licence is by the core.
      core_count = var.cores
    }
  }

  lifecycle {
    ignore_changes = [cpu_options[0].threads_per_core]
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_autoscaling_group" "web" {
  min_size = 0
  max_size = 1

  # Instances get them too.
  dynamic "tag" {
    for_each = [for key, value in { Team = "web" } : { key = key, value = value, propagate_at_launch = true }]

    content {
      key                 = tag.value.key
      value               = tag.value.value
      propagate_at_launch = tag.value.propagate_at_launch
    }
  }

  launch_template {
    id = "lt-1"
  }
}

resource "aws_elasticache_replication_group" "cache" {
  replication_group_id = "cache"
  description          = "Cache"
  # Only where it is sharded.
  num_node_groups         = var.shards > 0 ? var.shards : null
  replicas_per_node_group = var.shards > 0 ? 1 : null # one is enough
}

data "aws_iam_policy_document" "all" {
  source_policy_documents = concat(var.base_policy == null ? [] : [var.base_policy], ["{}"])

  override_policy_documents = [
    <<-EOT
      { "Statement": [] }
    EOT
  ]
}

data "aws_subnets" "private" {
  count = 1

  filter {
    name   = "vpc-id"
    values = [aws_vpc.main.id]
  }
}

output "reads" {
  value = {
    in_vpc  = (aws_eip.nat.domain == "vpc")
    classic = false
    cores   = aws_instance.solver.cpu_options[0].core_count
    shards  = aws_elasticache_replication_group.cache.num_node_groups
    first   = tolist(toset(data.aws_subnets.private[0].ids))[0]
    all     = flatten([for item in data.aws_subnets.private[*] : toset(item.ids)])
    many    = length(data.aws_subnets.private[0].ids)
  }
}
