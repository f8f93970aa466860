locals {
  project   = "shop-prod"
  operators = ["user:ann@example.com", "user:bo@example.com"]
}

# On call this quarter.
resource "google_project_iam_member" "lead" {
  project = "shop-prod"
  role    = "roles/run.admin"
  member  = "user:lead@example.com"
}

resource "google_project_iam_binding" "team" {
  project = local.project
  role    = "roles/run.admin"
  members = ["group:team@example.com"]
}

# Another condition is another binding.
resource "google_project_iam_member" "contractor" {
  project = local.project
  role    = "roles/run.admin"
  member  = "user:contractor@example.com"

  condition {
    title      = "until-2030"
    expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
  }
}

resource "google_storage_bucket" "files" {
  name     = "shop-files"
  location = "EU"
}

resource "google_storage_bucket_iam_binding" "viewers" {
  for_each = toset(local.operators)

  bucket  = google_storage_bucket.files.name
  role    = "roles/storage.objectViewer"
  members = [each.value]
}

resource "google_storage_bucket_iam_binding" "admins" {
  bucket  = "b/shop-files"
  role    = "roles/storage.admin"
  members = ["group:admins@example.com", "serviceAccount:deploy@shop-prod.iam.gserviceaccount.com"]

  condition {
    title      = "reports"
    expression = "resource.name.endsWith('.csv')"
  }
}

resource "google_storage_bucket_iam_member" "operators" {
  for_each = toset(local.operators)

  bucket = google_storage_bucket.files.name
  role   = "roles/storage.admin"
  member = each.value

  condition {
    title      = "reports"
    expression = "resource.name.endsWith('.csv')"
  }
}

resource "google_pubsub_topic" "orders" {
  name = "orders"
}

data "google_iam_policy" "orders" {
  binding {
    role    = "roles/pubsub.viewer"
    members = local.operators
  }
}

resource "google_pubsub_topic_iam_policy" "orders" {
  topic       = google_pubsub_topic.orders.name
  policy_data = data.google_iam_policy.orders.policy_data
}

resource "google_pubsub_topic_iam_member" "checkout" {
  topic  = google_pubsub_topic.orders.id
  role   = "roles/pubsub.publisher"
  member = "serviceAccount:checkout@shop-prod.iam.gserviceaccount.com"
}
