terraform {
  required_version = ">= 1.9"

  required_providers {
    template = {
      source  = "hashicorp/template"
      version = "~> 2.2"
    }
  }
}
