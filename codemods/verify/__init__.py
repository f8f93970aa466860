"""Checks a change with the real engines: the Pulumi SDK, Terraform and OpenTofu."""
