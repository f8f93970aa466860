variable "enabled" {
  default = true
}

module "gains" {
  source = "./modules/note"
  count  = var.enabled ? 1 : 0
  name   = "gains"
}

moved {
  from = module.gains
  to   = module.gains[0]
}

module "loses" {
  source = "./modules/note"
  name   = "loses"
}

moved {
  from = module.loses[0]
  to   = module.loses
}

module "new" {
  source = "./modules/note"
  name   = "renamed"
}

moved {
  from = module.old
  to   = module.new
}

# Terraform moves this one to [0] unaided.
resource "terraform_data" "implied" {
  count = 1
  input = "implied"
}

resource "terraform_data" "optional" {
  count = var.enabled ? 1 : 0
  input = "single"
}

moved {
  from = terraform_data.single
  to   = terraform_data.optional[0]
}

output "single" {
  value = one(terraform_data.optional[*].id)
}

resource "terraform_data" "workers" {
  count = 2
  input = "pool-${count.index}"
}

moved {
  from = terraform_data.pool
  to   = terraform_data.workers
}

output "pool" {
  value = terraform_data.workers[*].id
}

# But not this one, which a moved block mentions.
resource "terraform_data" "chained" {
  count = 1
  input = "chained"
}

moved {
  from = terraform_data.chained
  to   = terraform_data.chained[0]
}

moved {
  from = terraform_data.first
  to   = terraform_data.chained
}
