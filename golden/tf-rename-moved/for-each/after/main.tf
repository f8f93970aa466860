locals {
  teams = ["data", "web"]
}

variable "zones" {
  default = ["a", "b"]
}

module "team" {
  source   = "./modules/note"
  for_each = toset(local.teams)
  name     = "team-${each.key}"
}

moved {
  from = module.team[0]
  to   = module.team["data"]
}

moved {
  from = module.team[1]
  to   = module.team["web"]
}

module "store" {
  source   = "./modules/note"
  for_each = { for use in ["assets", "logs"] : use => { name = "acme-${use}" } }
  name     = each.value.name
}

moved {
  from = module.logs
  to   = module.store["logs"]
}

moved {
  from = module.assets
  to   = module.store["assets"]
}

module "site" {
  source = "./modules/note"
  for_each = {
    eu            = "paris"
    "us \"east\"" = "boston"
  }
  name = each.value
}

moved {
  from = module.site["us east"]
  to   = module.site["us \"east\""]
}

resource "terraform_data" "only" {
  for_each = toset(["only"])
  input    = each.key
}

moved {
  from = terraform_data.only
  to   = terraform_data.only["only"]
}

resource "terraform_data" "zone" {
  for_each = toset(var.zones)
  input    = "zone-${each.value}"
}
