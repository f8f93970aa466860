resource "aws_ecs_service" "overridden" {
  desired_count = 3
}
