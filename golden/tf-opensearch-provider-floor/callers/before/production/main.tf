terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.64.0"
    }
  }
}

module "search" {
  source = "../search"

  policy = "[]"
}

module "network" {
  source = "../network"
}
