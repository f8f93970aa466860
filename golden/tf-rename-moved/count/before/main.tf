variable "enabled" {
  default = true
}

module "gains" {
  source = "./modules/note"
  count  = var.enabled ? 1 : 0
  name   = "gains"
}

module "loses" {
  source = "./modules/note"
  name   = "loses"
}

module "new" {
  source = "./modules/note"
  name   = "renamed"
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

output "single" {
  value = one(terraform_data.optional[*].id)
}

resource "terraform_data" "workers" {
  count = 2
  input = "pool-${count.index}"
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
  from = terraform_data.first
  to   = terraform_data.chained
}
