variable "size" {}

resource "terraform_data" "node" {
  input = { size = var.size }
}

output "id" {
  value = terraform_data.node.id
}
