variable "queues" {
  type = set(string)
}

variable "encrypted" {
  type    = bool
  default = false
}

resource "aws_kms_key" "retired" {
  description = "Backups until 2024"
}

resource "aws_sqs_queue" "work" {
  for_each = var.queues

  name = "shop-${each.key}"
}

module "orders" {
  source = "./database"

  encrypted = var.encrypted
}
