variable "stage" {}

variable "engine" {
  default = "db"
}

resource "terraform_data" "this" {
  input = "${var.engine}-${var.stage}"
}

resource "terraform_data" "backup" {
  input = ["backup", terraform_data.this.id]
}

output "backup" {
  value = terraform_data.backup.id
}
