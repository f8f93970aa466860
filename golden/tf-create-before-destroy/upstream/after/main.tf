provider "aws" {
  region = "us-east-1"
}

resource "aws_iam_role" "deployer" {
  name = "deployer"
}

provider "aws" {
  alias = "member"

  assume_role {
    role_arn = aws_iam_role.deployer.arn
  }
}

resource "aws_launch_configuration" "by_provider" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  provider      = aws.member
}

resource "aws_autoscaling_group" "by_provider" {
  launch_configuration = aws_launch_configuration.by_provider.name
  min_size             = 0
  max_size             = 2
}

module "member" {
  source    = "./member"
  providers = { aws = aws.member }
}

resource "aws_route53_record" "queue" {
  name = "queue.example.com"
}

data "cloudinit_config" "boot" {
  part {
    content = resource.aws_route53_record.queue.fqdn
  }
}

resource "aws_launch_configuration" "by_data_source" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = data.cloudinit_config.boot.rendered
}

resource "aws_autoscaling_group" "by_data_source" {
  launch_configuration = aws_launch_configuration.by_data_source.name
  min_size             = 0
  max_size             = 2
}

module "access" {
  source = "./access"
}

resource "aws_launch_configuration" "by_output" {
  image_id             = "ami-12c6146b"
  instance_type        = "t3.micro"
  iam_instance_profile = module.access.attached_profile
}

resource "aws_autoscaling_group" "by_output" {
  launch_configuration = aws_launch_configuration.by_output.name
  min_size             = 0
  max_size             = 2
}

resource "aws_launch_configuration" "by_harmless_output" {
  image_id             = "ami-12c6146b"
  instance_type        = "t3.micro"
  iam_instance_profile = module.access.profile

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "by_harmless_output" {
  launch_configuration = aws_launch_configuration.by_harmless_output.name
  min_size             = 0
  max_size             = 2
}

resource "aws_launch_configuration" "by_whole_module" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"

  depends_on = [module.access]
}

resource "aws_autoscaling_group" "by_whole_module" {
  launch_configuration = aws_launch_configuration.by_whole_module.name
  min_size             = 0
  max_size             = 2
}

resource "acme_widget" "agent" {}

resource "aws_launch_configuration" "unknown_type" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = acme_widget.agent.script
}

resource "aws_autoscaling_group" "unknown_type" {
  launch_configuration = aws_launch_configuration.unknown_type.name
  min_size             = 0
  max_size             = 2
}

resource "terraform_data" "registration" {
  provisioner "local-exec" {
    when    = destroy
    command = "./deregister"
  }
}

resource "aws_launch_configuration" "provisioner" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = terraform_data.registration.id
}

resource "aws_autoscaling_group" "provisioner" {
  launch_configuration = aws_launch_configuration.provisioner.name
  min_size             = 0
  max_size             = 2
}

resource "tls_private_key" "ssh" {
  algorithm = "ED25519"
}

resource "aws_key_pair" "ssh" {
  public_key = tls_private_key.ssh.public_key_openssh
}

resource "aws_s3_bucket" "assets" {
  bucket = "acme-assets"

  lifecycle {
    prevent_destroy = true
  }
}

module "label" {
  source = "cloudposse/label/null"
}

resource "aws_launch_configuration" "all_coexist" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  name_prefix   = module.label.id
  key_name      = aws_key_pair.ssh.key_name
  user_data     = aws_s3_bucket.assets.id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "all_coexist" {
  launch_configuration = aws_launch_configuration.all_coexist.name
  min_size             = 0
  max_size             = 2
}

# The group in the module passes the flag up, so this has it already.
resource "aws_launch_configuration" "inherits" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

module "group" {
  source = "./group"

  launch_configuration = aws_launch_configuration.inherits.name
}
