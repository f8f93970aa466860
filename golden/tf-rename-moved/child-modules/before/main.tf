module "database" {
  source = "./modules/database"
  count  = 1
  stage  = "main"
}

output "backup" {
  value = module.database[0].backup
}

resource "terraform_data" "cache" {
  input = { size = 2 }
}

output "cache" {
  value = terraform_data.cache.id
}

module "app" {
  source = "./modules/app"
}

resource "terraform_data" "app_alarm" {
  triggers_replace = "alarm"
}
