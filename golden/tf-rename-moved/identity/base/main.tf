variable "project" {
  type = string
}

locals {
  env = "prod"
}

resource "google_service_account" "sa" {
  account_id = "deployer-${local.env}"
  project    = var.project
}

resource "google_project_iam_member" "deployer" {
  project = var.project
  role    = "roles/run.admin"
  member  = "serviceAccount:${google_service_account.sa.email}"
}

resource "google_project_iam_member" "alice" {
  project = var.project
  role    = "roles/viewer"
  member  = "user:alice@example.com"
}

resource "aws_sqs_queue" "jobs" {
  name          = "jobs"
  delay_seconds = 5
}

resource "aws_sns_topic" "old_alerts" {
  name = "alerts-v1"
}

resource "aws_eip" "one" {}

resource "random_password" "db" {
  length = 24
}

output "password" {
  value = nonsensitive(random_password.db.result)
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

output "vpc" {
  value = aws_vpc.main.id
}
