"""Plans a Terraform change with the real engine and providers, and with no cloud."""
