variable "name" {
  type = string
}

resource "aws_eip" "this" {
  vpc  = true
  tags = { Name = var.name }
}
