locals {
  project   = "shop-prod"
  operators = ["user:ann@example.com", "user:bo@example.com"]
}

removed {
  from = google_project_iam_member.lead

  lifecycle {
    destroy = false
  }
}

resource "google_project_iam_binding" "team" {
  project = local.project
  role    = "roles/run.admin"
  members = [
    "group:team@example.com",
    # On call this quarter.
    "user:lead@example.com",
  ]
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

resource "google_storage_bucket_iam_member" "viewers" {
  for_each = toset(local.operators)

  bucket = google_storage_bucket.files.name
  role   = "roles/storage.objectViewer"
  member = each.value
}

removed {
  from = google_storage_bucket_iam_binding.viewers

  lifecycle {
    destroy = false
  }
}

resource "google_storage_bucket_iam_member" "admins_admins" {
  bucket = "b/shop-files"
  role   = "roles/storage.admin"
  member = "group:admins@example.com"

  condition {
    title      = "reports"
    expression = "resource.name.endsWith('.csv')"
  }
}

resource "google_storage_bucket_iam_member" "admins_deploy" {
  bucket = "b/shop-files"
  role   = "roles/storage.admin"
  member = "serviceAccount:deploy@shop-prod.iam.gserviceaccount.com"

  condition {
    title      = "reports"
    expression = "resource.name.endsWith('.csv')"
  }
}

removed {
  from = google_storage_bucket_iam_binding.admins

  lifecycle {
    destroy = false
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

  binding {
    role    = "roles/pubsub.publisher"
    members = ["serviceAccount:checkout@shop-prod.iam.gserviceaccount.com"]
  }
}

resource "google_pubsub_topic_iam_policy" "orders" {
  topic       = google_pubsub_topic.orders.name
  policy_data = data.google_iam_policy.orders.policy_data
}

removed {
  from = google_pubsub_topic_iam_member.checkout

  lifecycle {
    destroy = false
  }
}
