variable "secrets" {
  type    = list(object({ name = string, value = string }))
  default = []
}

variable "debug" {
  default = false
}

provider "helm" {
  kubernetes {
    # Set by the pipeline.
    config_path = "~/.kube/config"

    dynamic "exec" {
      for_each = var.debug ? [] : ["token"]

      content {
        api_version = "client.authentication.k8s.io/v1"
        command     = exec.value
      }
    }
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "app"

  # Two survive a zone.
  set {
    name  = "replicas"
    value = 2 # at least
  }

  dynamic "set" {
    # Only on request.
    for_each = var.debug ? [1] : []

    content {
      name  = "log.level"
      value = "debug"
    }
  }

  dynamic "set_sensitive" {
    for_each = var.secrets
    iterator = secret

    content {
      name  = secret.value.name
      value = secret.value["value"]
    }
  }

  set {
    name  = "config"
    value = <<-EOT
      a: 1
    EOT
  }

  lifecycle {
    ignore_changes = [set_sensitive]
  }
}

output "namespace" {
  value = helm_release.app.metadata.0.namespace
}
