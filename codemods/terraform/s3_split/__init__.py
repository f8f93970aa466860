"""Moves the inline settings of an `aws_s3_bucket` into standalone resources."""
