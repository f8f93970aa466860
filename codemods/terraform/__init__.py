"""Terraform and OpenTofu code as modules, deployments, values and reads, and edits to it."""
