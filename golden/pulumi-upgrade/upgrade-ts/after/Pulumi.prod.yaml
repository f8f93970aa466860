config:
  # The pipeline's role.
  aws:assumeRoles:
    - roleArn: arn:aws:iam::123456789012:role/deploy # prod
      sessionName: café
  aws:region: us-east-1
