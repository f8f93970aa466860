variable "secrets" {
  type    = list(object({ name = string, value = string }))
  default = []
}

variable "debug" {
  default = false
}

provider "helm" {
  kubernetes = {
    # Set by the pipeline.
    config_path = "~/.kube/config"

    exec = !var.debug ? {
      api_version = "client.authentication.k8s.io/v1"
      command     = "token"
    } : null
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "app"

  # Only on request.
  set = concat(
    [
      # Two survive a zone.
      {
        name  = "replicas"
        value = 2 # at least
      },
    ],
    var.debug ? [
      {
        name  = "log.level"
        value = "debug"
      },
    ] : [],
    [
      {
        name  = "config"
        value = <<-EOT
          a: 1
        EOT
      },
    ],
  )

  set_sensitive = [
    for item in var.secrets : {
      name  = item.name
      value = item["value"]
    }
  ]

  lifecycle {
    ignore_changes = [set_sensitive]
  }
}

output "namespace" {
  value = helm_release.app.metadata.namespace
}
