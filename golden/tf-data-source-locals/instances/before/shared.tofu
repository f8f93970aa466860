data "aws_iam_policy_document" "elsewhere" {
	source_policy_documents = [data.aws_iam_policy_document.loops.json]
	statement { resources = [aws_s3_bucket.audit.arn, aws_s3_bucket.audit.bucket] }
}
