locals {
  teams = ["data", "web"]
}

variable "zones" {
  default = ["a", "b"]
}

module "team" {
  source = "./modules/note"
  count  = length(local.teams)
  name   = "team-${local.teams[count.index]}"
}

module "logs" {
  source = "./modules/note"
  name   = "acme-logs"
}

module "assets" {
  source = "./modules/note"
  name   = "acme-assets"
}

module "site" {
  source = "./modules/note"
  for_each = {
    eu        = "paris"
    "us east" = "boston"
  }
  name = each.value
}

resource "terraform_data" "only" {
  input = "only"
}

resource "terraform_data" "zone" {
  count = length(var.zones)
  input = "zone-${element(var.zones, count.index)}"
}
