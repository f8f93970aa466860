"""S3 buckets in Pulumi. What holds for Terraform too is in `codemods.catalogue.s3`."""

BUCKET_NEEDLES = ("Bucket(", "BucketV2(", "Bucket ", "BucketV2 ", "Bucket\n", "BucketV2\n")
"""A file that makes a bucket holds one of these."""
