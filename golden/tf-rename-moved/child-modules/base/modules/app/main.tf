resource "terraform_data" "server" {
  input = "server"
}

resource "terraform_data" "alarm" {
  triggers_replace = "alarm"
}
