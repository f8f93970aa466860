resource "aws_lb_target_group" "named" {
  name_prefix = "named-"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "named" {
  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.named.arn
  }
}

output "name" {
  value = aws_lb_target_group.named.name
}
