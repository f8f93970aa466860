variable "debug" {
  default = true
}

locals {
  # One for each zone.
  boot = [
    for index in range(2) : templatefile("${path.module}/boot.sh", {
      name  = "web-${index}"
      port  = 80
      debug = tostring(var.debug)
    })
  ]
}

locals {
  keyed = {
    for key, value in toset(["a", "b"]) : key => templatefile("${path.module}/boot.sh", { name = key, port = 443, debug = "false" })
  }
}

locals {
  inline = "Hello, ${local.keyed["a"]}!"
}

data "template_file" "hashed" {
  template = "constant"
}

output "rendered" {
  value = [
    local.boot[1],
    join("", local.boot),
    local.inline,
    data.template_file.hashed.id,
  ]
}
