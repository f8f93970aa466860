# The template provider is archived, and has no build for newer machines. See docs/own-rows.md.
template-file:
  type: data.template_file
  cure: {is: templatefile}
  advice: Its provider is archived. Use the function `templatefile`.
  source: &archived The provider's notice that it is archived
  example:
    before: |
      data "template_file" "boot" {
        template = file("${path.module}/boot.sh")

        vars = {
          cluster = "main"
        }
      }

      output "boot" {
        value = data.template_file.boot.rendered
      }
    after: |
      locals {
        boot = templatefile("${path.module}/boot.sh", {
          cluster = "main"
        })
      }

      output "boot" {
        value = local.boot
      }

template-cloudinit:
  type: data.template_cloudinit_config
  cure: {is: retype, to: cloudinit_config}
  unsafe: >-
    It needs the provider hashicorp/cloudinit, and an instance whose `user_data` changes by one byte
    is restarted or replaced. Check the plan.
  advice: Its provider is archived. Use the data source `cloudinit_config`.
  source: *archived
  example:
    before: |
      data "template_cloudinit_config" "boot" {
        part {
          content = "#!/bin/sh"
        }
      }
    after: |
      data "cloudinit_config" "boot" {
        part {
          content = "#!/bin/sh"
        }
      }

template-provider:
  type: provider.template
  cure: {is: unused}
  advice: >-
    The provider is archived, and nothing here uses it. `init` needs it until an apply has taken
    its data sources out of the state.
  source: *archived
  example:
    before: |
      terraform {
        required_providers {
          random   = { source = "hashicorp/random" }
          template = { source = "hashicorp/template" }
        }
      }
    after: |
      terraform {
        required_providers {
          random = { source = "hashicorp/random" }
        }
      }
