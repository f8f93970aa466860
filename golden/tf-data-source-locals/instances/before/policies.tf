# Copyright the authors.

##########
# Policies
##########
data "aws_iam_policy_document" "counted" {
  count = length(aws_kms_key.this)

  statement {
    resources = [aws_kms_key.this[0].arn, aws_kms_key.this[count.index].key_id] # the key
  }

  statement {
    resources = concat(aws_kms_key.this[*].arn, aws_kms_key.this.*.arn)
  }
}

data "aws_iam_policy_document" "keyed" {
  for_each = aws_sqs_queue.jobs

  statement {
    resources = [each.value.arn, aws_sqs_queue.jobs[each.key].arn, aws_sqs_queue.jobs.red.arn]
  }
}

data "aws_iam_policy_document" "loops" {
  dynamic "statement" {
    for_each = aws_sqs_queue.jobs
    iterator = aws_queue

    content {
      resources = [aws_queue.value.arn, aws_sns_topic.alerts.arn]
    }
  }

  statement {
    resources = concat([for aws_q in aws_sqs_queue.jobs : aws_q.arn], values(aws_sqs_queue.jobs)[*].arn)
  }

  source_policy_documents = [<<-JSON
    {"Statement": [{"Resource": "${aws_s3_bucket.audit.arn}/größe/*"}]}
  JSON
  ]
}
