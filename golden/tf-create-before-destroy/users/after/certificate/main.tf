resource "aws_acm_certificate" "admin" {
  domain_name       = "admin.example.com"
  validation_method = "DNS"

  lifecycle {
    create_before_destroy = true
  }
}

output "arn" {
  value = aws_acm_certificate.admin.arn
}
