module "backups" {
  source = "../backups"
}

module "network" {
  source  = "acme/network/aws"
  version = "3.1.0"
}

resource "aws_db_instance" "main" {
  db_name        = "orders"
  instance_class = "db.t3.micro"
}

resource "aws_db_snapshot" "first" {
  db_instance_identifier = aws_db_instance.main.identifier
  db_snapshot_identifier = "first"
}

output "database" {
  value = aws_db_instance.main
}
