terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = ">= 5.70, <= 5.70"
    }
  }
}
