"""The Pulumi rules, one a file."""
