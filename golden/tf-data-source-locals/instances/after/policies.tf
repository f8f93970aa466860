# Copyright the authors.

##########
# Policies
##########

# Through locals, data sources are read at plan time even when these resources change.
locals {
  kms_key      = aws_kms_key.this
  kms_key_arns = aws_kms_key.this.*.arn
  jobs_queue   = aws_sqs_queue.jobs
}

data "aws_iam_policy_document" "counted" {
  count = length(local.kms_key)

  statement {
    resources = [local.kms_key[0].arn, local.kms_key[count.index].key_id] # the key
  }

  statement {
    resources = concat(local.kms_key_arns, local.kms_key_arns)
  }
}

data "aws_iam_policy_document" "keyed" {
  for_each = local.jobs_queue

  statement {
    resources = [each.value.arn, local.jobs_queue[each.key].arn, local.jobs_queue.red.arn]
  }
}

data "aws_iam_policy_document" "loops" {
  dynamic "statement" {
    for_each = local.jobs_queue
    iterator = aws_queue

    content {
      resources = [aws_queue.value.arn, local.topic]
    }
  }

  statement {
    resources = concat([for aws_q in local.jobs_queue : aws_q.arn], values(local.jobs_queue)[*].arn)
  }

  source_policy_documents = [<<-JSON
    {"Statement": [{"Resource": "${local.audit_s3_bucket_arn}/größe/*"}]}
  JSON
  ]
}
