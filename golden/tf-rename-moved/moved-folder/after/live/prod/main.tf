module "jobs" {
  source = "../../modules/note"
  name   = "jobs"
}

moved {
  from = module.queue
  to   = module.jobs
}

resource "aws_s3_bucket" "logs" {
  bucket        = "acme-logs"
  force_destroy = false
}
