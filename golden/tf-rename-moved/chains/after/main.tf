module "third" {
  source = "./modules/note"
  name   = "chain"
}

module "respected" {
  source = "./modules/note"
  name   = "declared"
}

module "final" {
  source = "./modules/note"
  name   = "twice"
}

module "home" {
  source = "./modules/note"
  name   = "back"
}

module "end" {
  source = "./modules/note"
  name   = "replaced"
}

module "adopted" {
  source = "./modules/note"
  name   = "forgotten"
}
