resource "aws_launch_configuration" "this" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "this" {
  launch_configuration = aws_launch_configuration.this.name
  min_size             = 0
  max_size             = 2
}
