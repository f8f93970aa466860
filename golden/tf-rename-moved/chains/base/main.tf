module "second" {
  source = "./modules/note"
  name   = "chain"
}

module "declared" {
  source = "./modules/note"
  name   = "declared"
}

module "draft" {
  source = "./modules/note"
  name   = "twice"
}

module "detour" {
  source = "./modules/note"
  name   = "back"
}

module "middle" {
  source = "./modules/note"
  name   = "replaced"
}

module "forgotten" {
  source = "./modules/note"
  name   = "forgotten"
}
