terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.64.0"
    }
  }
}

resource "aws_opensearchserverless_access_policy" "readers" {
  name = "events-readers"
  type = "data"
  policy = jsonencode([{
    Principal = ["arn:aws:iam::123456789012:role/reader"]
    Rules = [{
      ResourceType = "index"
      Resource     = ["index/events/*"]
      Permission   = ["aoss:ReadDocument"]
    }]
  }])
}
