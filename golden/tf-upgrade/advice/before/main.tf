resource "aws_opsworks_stack" "old" {
  name = "old"
}

resource "aws_ce_anomaly_subscription" "spend" {
  name      = "spend"
  threshold = 100
}

resource "aws_cloud9_environment_ec2" "desk" {
  name          = "desk"
  instance_type = "t3.micro"
}

resource "aws_flow_log" "all" {
  vpc_id         = "vpc-1"
  log_group_name = "flows"
}

data "aws_region" "here" {}

locals {
  places = [data.aws_region.here, { name = "elsewhere" }]
  names  = [for place in local.places : place.name]
}
