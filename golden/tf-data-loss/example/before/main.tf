resource "aws_s3_bucket" "ledger" {
  bucket = "acme-ledger-v2"
}
