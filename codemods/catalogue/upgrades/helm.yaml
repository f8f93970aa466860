# What version 3 of the Helm provider refuses. See docs/own-rows.md.
helm-set:
  type: [helm_release, data.helm_template]
  argument: [set, set_list, set_sensitive]
  removed: "3"
  needs: "3"
  cure: {is: attribute, form: list}
  advice: It is a list of objects now.
  source: &v3 The provider's upgrade guide for version 3
  example:
    before: |
      variable "values" {
        type    = map(string)
        default = {}
      }

      resource "helm_release" "ingress" {
        name  = "ingress"
        chart = "ingress-nginx"

        set {
          name  = "controller.replicaCount"
          value = 2
        }

        dynamic "set" {
          for_each = var.values

          content {
            name  = set.key
            value = set.value
          }
        }
      }
    after: |
      variable "values" {
        type    = map(string)
        default = {}
      }

      resource "helm_release" "ingress" {
        name  = "ingress"
        chart = "ingress-nginx"

        set = concat(
          [
            {
              name  = "controller.replicaCount"
              value = 2
            },
          ],
          [
            for key, item in var.values : {
              name  = key
              value = item
            }
          ],
        )
      }

helm-postrender:
  type: [helm_release, data.helm_template]
  argument: postrender
  removed: "3"
  needs: "3"
  cure: {is: attribute}
  advice: &object It is an object now.
  source: *v3
  example:
    before: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"

        postrender {
          binary_path = "./kustomize.sh"
        }
      }
    after: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"

        postrender = {
          binary_path = "./kustomize.sh"
        }
      }

helm-metadata:
  type: helm_release
  argument: metadata
  removed: "3"
  needs: "3"
  cure: {is: read, was: object}
  advice: *object
  source: The provider's schema
  example:
    before: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"
      }

      output "revision" {
        value = helm_release.app.metadata[0].revision
      }
    after: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"
      }

      output "revision" {
        value = helm_release.app.metadata.revision
      }

helm-metadata-whole:
  type: helm_release
  argument: metadata
  changed: "3"
  needs: "3"
  cure: {is: read, was: object}
  advice: It is an object now, and what takes it whole expects a list of one.
  source: The provider's schema
  example:
    before: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"
      }

      output "metadata" {
        value = helm_release.app.metadata
      }
    after: |
      resource "helm_release" "app" {
        name  = "app"
        chart = "app"
      }

      output "metadata" {
        value = [helm_release.app.metadata]
      }

helm-provider-objects:
  type: provider.helm
  argument: [kubernetes, experiments]
  removed: "3"
  needs: "3"
  cure: {is: attribute}
  advice: *object
  source: *v3
  example:
    before: |
      provider "helm" {
        kubernetes {
          host = "https://cluster.example.com"

          exec {
            api_version = "client.authentication.k8s.io/v1beta1"
            command     = "aws"
          }
        }
      }
    after: |
      provider "helm" {
        kubernetes = {
          host = "https://cluster.example.com"

          exec = {
            api_version = "client.authentication.k8s.io/v1beta1"
            command     = "aws"
          }
        }
      }

helm-registries:
  type: provider.helm
  argument: registry
  removed: "3"
  needs: "3"
  cure: {is: attribute, to: registries, form: list}
  advice: Use the list `registries`.
  source: *v3
  example:
    before: |
      provider "helm" {
        registry {
          url      = "oci://charts.example.com"
          username = "deploy"
          password = "not-a-secret"
        }
      }
    after: |
      provider "helm" {
        registries = [
          {
            url      = "oci://charts.example.com"
            username = "deploy"
            password = "not-a-secret"
          },
        ]
      }
