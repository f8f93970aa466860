resource "aws_route53_record" "many" {
  for_each = aws_s3_bucket.many

  zone_id = "Z1"
  name    = each.key
  type    = "A"

  alias {
    name                   = each.value.website_domain
    zone_id                = each.value.hosted_zone_id
    evaluate_target_health = false
  }
}

locals {
  booted_url = "http://${aws_s3_bucket.booted.website_endpoint}"
  first      = aws_s3_bucket.one[0]
  sites      = aws_s3_bucket.many
  picked     = var.serve ? aws_s3_bucket.passed : null
}

# A trigger that is unknown for one plan replaces its resource.
resource "terraform_data" "boot" {
  triggers_replace = local.booted_url
}

output "reads" {
  value = {
    indexed = aws_s3_bucket.one[0].website_endpoint
    splat   = join("", aws_s3_bucket.one.*.website_domain)
    keyed   = aws_s3_bucket.many["docs"].website_endpoint
    values  = values(aws_s3_bucket.many)[*].website_endpoint
    only    = [for site in aws_s3_bucket.many : site.website_endpoint]
    mixed   = { for site in aws_s3_bucket.many : site.arn => site.website_endpoint }
    maybe   = aws_s3_bucket.maybe.website_endpoint
    first   = local.first.website_endpoint
    aliased = local.sites["shop"].website_domain
    passed  = local.picked.website_endpoint
  }
}
