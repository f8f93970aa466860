# Through locals, data sources are read at plan time even when these resources change.
locals {
	audit_s3_bucket_arn = aws_s3_bucket.audit.arn
	audit_bucket_name   = aws_s3_bucket.audit.bucket
}

data "aws_iam_policy_document" "elsewhere" {
	source_policy_documents = [data.aws_iam_policy_document.loops.json]
	statement { resources = [local.audit_s3_bucket_arn, local.audit_bucket_name] }
}
