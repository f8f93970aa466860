variable "debug" {
  default = true
}

data "template_file" "boot" {
  # One for each zone.
  count = 2

  template = file("${path.module}/boot.sh")

  vars = {
    name  = "web-${count.index}"
    port  = 80
    debug = var.debug
  }
}

data "template_file" "keyed" {
  for_each = toset(["a", "b"])

  template = "${file("${path.module}/boot.sh")}"
  vars     = { name = each.key, port = 443, debug = false }
}

data "template_file" "inline" {
  template = "$${greeting}, $${name}!"

  vars = {
    greeting = "Hello"
    name     = data.template_file.keyed["a"].rendered
  }
}

data "template_file" "hashed" {
  template = "constant"
}

output "rendered" {
  value = [
    data.template_file.boot[1].rendered,
    join("", data.template_file.boot.*.rendered),
    data.template_file.inline.rendered,
    data.template_file.hashed.id,
  ]
}
