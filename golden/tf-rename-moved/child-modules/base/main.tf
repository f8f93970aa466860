resource "terraform_data" "database" {
  input = "db-main"
}

resource "terraform_data" "backup" {
  input = ["backup", terraform_data.database.id]
}

output "backup" {
  value = terraform_data.backup.id
}

module "cache" {
  source = "./modules/cache"
  size   = 2
}

output "cache" {
  value = module.cache.id
}

module "app" {
  source = "./modules/app"
}
