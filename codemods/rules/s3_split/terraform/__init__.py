"""What is particular to S3 in a Terraform split."""
