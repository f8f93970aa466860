config:
  # The pipeline's role.
  aws:assumeRole:
    roleArn: arn:aws:iam::123456789012:role/deploy # prod
    sessionName: café
  aws:skipGetEc2Platforms: "true"
  aws:region: us-east-1
