"""What Terraform and Pulumi share about S3 buckets, in Terraform's names."""
