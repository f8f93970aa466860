module "database" {
  source = "./modules/database"
  count  = 1
  stage  = "main"
}

moved {
  from = terraform_data.database
  to   = module.database[0].terraform_data.this
}

moved {
  from = terraform_data.backup
  to   = module.database[0].terraform_data.backup
}

output "backup" {
  value = module.database[0].backup
}

resource "terraform_data" "cache" {
  input = { size = 2 }
}

moved {
  from = module.cache.terraform_data.node
  to   = terraform_data.cache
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

moved {
  from = module.app.terraform_data.alarm
  to   = terraform_data.app_alarm
}
