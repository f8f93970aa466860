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
  # Finance pays for downloads.
  request_payer = "Requester" # since 2021
  acl           = "private"   # nobody else reads this

  # Auditors ask for these.
  logging { # one line a request
    # Owned by security.
    target_bucket = "logs" # in their account
    # target_prefix = "old/"
  }

  /* Off until the migration ends. */
  versioning {
    enabled = false # see the runbook
  }

  # acceleration_status = "Enabled"

  tags = {}

  # The lifecycle keeps the bill down.

  # Short-lived files.
  lifecycle_rule {
    id = "tmp"
    // Paused on Fridays.
    enabled = true
    prefix  = "tmp/" # uploads land here

    expiration {
      # A week.
      days = 7
    }
  }

  # One rule a team.
  dynamic "lifecycle_rule" {
    # Sorted by name.
    for_each = toset(["red", "blue"])

    content {
      # Teams may ask for more.

      id      = lifecycle_rule.value
      enabled = true

      abort_incomplete_multipart_upload_days = 2 # stuck uploads
    }
  }
}

resource "aws_s3_bucket" "granted" {
  provider = aws.archive

  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["WRITE"] # no reading
  }
}
