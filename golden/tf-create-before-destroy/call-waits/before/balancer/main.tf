resource "aws_lb_target_group" "named" {
  name = "named"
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
