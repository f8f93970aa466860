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

module "store" {
  source   = "./modules/note"
  for_each = { for use in ["assets", "logs"] : use => { name = "acme-${use}" } }
  name     = each.value.name
}

module "site" {
  source = "./modules/note"
  for_each = {
    eu            = "paris"
    "us \"east\"" = "boston"
  }
  name = each.value
}

resource "terraform_data" "only" {
  for_each = toset(["only"])
  input    = each.key
}

resource "terraform_data" "zone" {
  for_each = toset(var.zones)
  input    = "zone-${each.value}"
}
