resource "aws_s3_bucket" "one_line" {
  bucket = "acme-one"

  lifecycle {
    ignore_changes = [grant]
  }
}

resource "aws_s3_bucket" "protected" {
  count = 1

  lifecycle {
    prevent_destroy = true # holds the audit trail
    ignore_changes  = [grant]
  }
}

resource "aws_s3_bucket" "listed" {
  for_each = toset(["a", "b"])

  lifecycle {
    ignore_changes = [
      tags, # set by the billing job
      grant,
    ]
  }
}

resource "aws_s3_bucket" "everything" {
  lifecycle {
    ignore_changes = all
  }
}

resource "aws_s3_bucket" "versioned" {}

resource "aws_s3_bucket" "torn" {
  acl = "private"

  lifecycle { ignore_changes = [tags, grant, acl] }
}
