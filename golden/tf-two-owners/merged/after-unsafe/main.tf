resource "aws_s3_bucket" "uploads" {
  bucket = "uploads"
}

# For the scanner.
resource "aws_s3_bucket_policy" "read" {
  bucket = aws_s3_bucket.uploads.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Sid       = "Read"
        Effect    = "Allow"
        Principal = { Service = "cloudfront.amazonaws.com" }
        Action    = "s3:GetObject"
        Resource  = "${aws_s3_bucket.uploads.arn}/*"
      },
      {
        Sid       = "Write"
        Effect    = "Allow"
        Principal = { Service = "logs.amazonaws.com" }
        Action    = "s3:PutObject" # nothing more
        Resource  = "${aws_s3_bucket.uploads.arn}/*"
      },
    ]
  })
}

removed {
  from = aws_s3_bucket_policy.write

  lifecycle {
    destroy = false
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "old" {
  bucket = aws_s3_bucket.uploads.id

  rule {
    id     = "old"
    status = "Enabled"

    filter {
      prefix = "old/"
    }

    expiration {
      days = 400
    }
  }

  # Left by failed jobs.
  rule {
    id     = "scratch"
    status = "Enabled"

    filter {
      prefix = "scratch/"
    }

    expiration {
      days = 2
    }
  }
}

removed {
  from = aws_s3_bucket_lifecycle_configuration.scratch

  lifecycle {
    destroy = false
  }
}

resource "aws_s3_bucket_cors_configuration" "site" {
  bucket = aws_s3_bucket.uploads.id

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["https://www.example.com"]
  }

  cors_rule {
    allowed_methods = ["PUT"]
    allowed_origins = ["https://admin.example.com"]
  }
}

removed {
  from = aws_s3_bucket_cors_configuration.admin

  lifecycle {
    destroy = false
  }
}

resource "aws_sqs_queue" "images" {
  name = "images"
}

resource "aws_sns_topic" "videos" {
  name = "videos"
}

resource "aws_s3_bucket_notification" "images" {
  bucket = aws_s3_bucket.uploads.id

  queue {
    queue_arn     = aws_sqs_queue.images.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".png"
  }

  topic {
    topic_arn     = aws_sns_topic.videos.arn
    events        = ["s3:ObjectCreated:*"]
    filter_suffix = ".mp4"
  }

  depends_on = [aws_sns_topic_policy.videos]
}

removed {
  from = aws_s3_bucket_notification.videos

  lifecycle {
    destroy = false
  }
}

data "aws_iam_policy_document" "sender" {
  for_each = { s3 = "Bucket", events = "Events" }

  statement {
    actions   = ["sqs:SendMessage", "sns:Publish"]
    resources = ["*"]

    principals {
      type        = "Service"
      identifiers = ["${each.key}.amazonaws.com"]
    }
  }
}

resource "aws_sns_topic_policy" "videos" {
  arn = aws_sns_topic.videos.arn
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = flatten([
      jsondecode(data.aws_iam_policy_document.sender["events"].json).Statement,
      jsondecode(<<-JSON
        {
          "Version": "2012-10-17",
          "Statement": [
            {"Sid": "Bucket", "Effect": "Allow", "Principal": {"Service": "s3.amazonaws.com"}, "Action": "sns:Publish", "Resource": "*"}
          ]
        }
      JSON
      ).Statement,
    ])
  })
}

data "aws_iam_policy_document" "from_bucket_merged" {
  source_policy_documents = [
    data.aws_iam_policy_document.sender["s3"].json,
    data.aws_iam_policy_document.sender["events"].json,
  ]
}

resource "aws_sqs_queue_policy" "from_bucket" {
  queue_url = aws_sqs_queue.images.id
  policy    = data.aws_iam_policy_document.from_bucket_merged.json
}

removed {
  from = aws_sqs_queue_policy.from_events

  lifecycle {
    destroy = false
  }
}
