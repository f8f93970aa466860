provider "aws" {
  region = "us-east-1"

  # Saves a call.
  skip_get_ec2_platforms = true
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
  vpc = var.in_vpc # off in the oldest account

  lifecycle {
    ignore_changes = [vpc, tags]
  }
}

resource "aws_eks_addon" "each" {
  for_each = var.addons

  cluster_name      = "main"
  addon_name        = each.key
  resolve_conflicts = each.value.conflicts

  lifecycle {
    ignore_changes = [
      resolve_conflicts,
    ]
  }
}

resource "aws_instance" "solver" {
  ami           = "ami-12c6146b"
  instance_type = "c5.xlarge"
  # The licence is by the core.
  cpu_core_count = var.cores

  lifecycle {
    ignore_changes = [cpu_threads_per_core]
  }
}

resource "aws_vpc" "main" {
  cidr_block         = "10.0.0.0/16"
  enable_classiclink = false

  lifecycle {
    ignore_changes = [enable_classiclink]
  }
}

resource "aws_autoscaling_group" "web" {
  min_size = 0
  max_size = 1

  # Instances get them too.
  tags = [for key, value in { Team = "web" } : { key = key, value = value, propagate_at_launch = true }]

  launch_template {
    id = "lt-1"
  }
}

resource "aws_elasticache_replication_group" "cache" {
  replication_group_id          = "cache"
  replication_group_description = "Cache"

  # Only where it is sharded.
  dynamic "cluster_mode" {
    for_each = var.shards > 0 ? [var.shards] : []

    content {
      num_node_groups         = cluster_mode.value
      replicas_per_node_group = 1 # one is enough
    }
  }
}

data "aws_iam_policy_document" "all" {
  source_json             = var.base_policy
  source_policy_documents = ["{}"]

  override_json = <<-EOT
    { "Statement": [] }
  EOT
}

data "aws_subnet_ids" "private" {
  count = 1

  vpc_id = aws_vpc.main.id
}

output "reads" {
  value = {
    in_vpc  = aws_eip.nat.vpc
    classic = aws_vpc.main.enable_classiclink
    cores   = aws_instance.solver.cpu_core_count
    shards  = aws_elasticache_replication_group.cache.cluster_mode[0].num_node_groups
    first   = tolist(data.aws_subnet_ids.private[0].ids)[0]
    all     = flatten(data.aws_subnet_ids.private[*].ids)
    many    = length(data.aws_subnet_ids.private[0].ids)
  }
}
