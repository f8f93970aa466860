resource "aws_iam_role_policy_attachment" "deployer" {
  role       = "deployer"
  policy_arn = "arn:aws:iam::aws:policy/AmazonVPCFullAccess"
}

module "network" {
  source     = "terraform-aws-modules/vpc/aws"
  depends_on = [aws_iam_role_policy_attachment.deployer]
}

resource "aws_lb_target_group" "web" {
  port     = 80
  protocol = "HTTP"
  vpc_id   = module.network.vpc_id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener" "web" {
  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

module "balancer" {
  source = "./balancer"
}

# It waits for the module, and reads no name.
resource "aws_sqs_queue" "later" {
  depends_on = [module.balancer]
}
