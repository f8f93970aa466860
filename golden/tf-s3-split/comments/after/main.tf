provider "aws" {
  alias  = "archive"
  region = "eu-west-1"
}

# The bucket's own comment stays.
resource "aws_s3_bucket" "this" {
  #checkov:skip=CKV_AWS_144:one region is enough
  provider = aws.archive
  region   = "eu-north-1"

  bucket = "commented"
  # nobody else reads this

  /* Off until the migration ends. */
  # see the runbook

  # acceleration_status = "Enabled"

  tags = {}
}

# Auditors ask for these.
resource "aws_s3_bucket_logging" "this" { # one line a request
  provider = aws.archive

  bucket = aws_s3_bucket.this.id
  region = "eu-north-1"

  # Owned by security.
  target_bucket = "logs" # in their account
  target_prefix = ""
  # target_prefix = "old/"
}

# The lifecycle keeps the bill down.
resource "aws_s3_bucket_lifecycle_configuration" "this" {
  provider = aws.archive

  bucket = aws_s3_bucket.this.id
  region = "eu-north-1"

  # Short-lived files.
  rule {
    id = "tmp"
    // Paused on Fridays.
    status = "Enabled"

    filter {
      prefix = "tmp/" # uploads land here
    }

    expiration {
      # A week.
      days = 7
    }
  }

  # One rule a team.
  dynamic "rule" {
    # Sorted by name.
    for_each = toset(["red", "blue"])

    content {
      # Teams may ask for more.

      id     = rule.value
      status = "Enabled"

      filter {}

      abort_incomplete_multipart_upload {
        days_after_initiation = 2 # stuck uploads
      }
    }
  }
}

# Finance pays for downloads.
resource "aws_s3_bucket_request_payment_configuration" "this" {
  provider = aws.archive

  bucket = aws_s3_bucket.this.id
  region = "eu-north-1"
  payer  = "Requester" # since 2021
}

resource "aws_s3_bucket" "granted" {
  provider = aws.archive

  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["WRITE"] # no reading
  }
}
