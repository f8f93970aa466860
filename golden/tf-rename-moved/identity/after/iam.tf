# Used by CI.
resource "google_service_account" "deployer" {
  project    = var.project_id # one for each stage
  account_id = "deployer-${local.stage}"
}

moved {
  from = google_service_account.sa
  to   = google_service_account.deployer
}

resource "google_project_iam_member" "deployer_run_admin" {
  member  = "serviceAccount:${google_service_account.deployer.email}"
  project = var.project_id
  role    = "roles/run.admin"
}

moved {
  from = google_project_iam_member.deployer
  to   = google_project_iam_member.deployer_run_admin
}

resource "google_project_iam_member" "bob" {
  project = var.project_id
  role    = "roles/viewer"
  member  = "user:bob@example.com"
}
