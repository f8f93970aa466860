terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.90"
    }
  }
}

module "logs" {
  source = "./logs"
}

module "assets" {
  source = "./assets"
}

module "media" {
  source = "./media"
}

# Its look-up names a role, which is replaced while that is unknown.
module "app" {
  source = "./app"

  depends_on = [module.logs]
}

# Its look-up only goes into a policy.
module "reports" {
  source = "./reports"

  depends_on = [module.assets]
}

module "cdn" {
  source  = "acme/cdn/aws"
  version = "1.2.0"

  depends_on = [module.media]
}
