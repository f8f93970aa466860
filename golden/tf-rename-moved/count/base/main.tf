variable "enabled" {
  default = true
}

module "gains" {
  source = "./modules/note"
  name   = "gains"
}

module "loses" {
  source = "./modules/note"
  count  = var.enabled ? 1 : 0
  name   = "loses"
}

module "old" {
  source = "./modules/note"
  name   = "renamed"
}

resource "terraform_data" "implied" {
  input = "implied"
}

resource "terraform_data" "single" {
  input = "single"
}

output "single" {
  value = terraform_data.single.id
}

resource "terraform_data" "pool" {
  count = 2
  input = "pool-${count.index}"
}

output "pool" {
  value = terraform_data.pool[*].id
}

resource "terraform_data" "chained" {
  input = "chained"
}

moved {
  from = terraform_data.first
  to   = terraform_data.chained
}
