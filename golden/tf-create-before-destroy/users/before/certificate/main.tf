resource "aws_acm_certificate" "admin" {
  domain_name       = "admin.example.com"
  validation_method = "DNS"
}

output "arn" {
  value = aws_acm_certificate.admin.arn
}
