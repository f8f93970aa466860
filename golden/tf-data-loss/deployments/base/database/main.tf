variable "encrypted" {
  type = bool
}

resource "aws_db_instance" "this" {
  identifier        = "orders"
  instance_class    = "db.t4g.small"
  storage_encrypted = var.encrypted
}
