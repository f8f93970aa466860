variable "name" {
  type = string
}

resource "aws_eip" "this" {
  domain = "vpc"
  tags   = { Name = var.name }
}
