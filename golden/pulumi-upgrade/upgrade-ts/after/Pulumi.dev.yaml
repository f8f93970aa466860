config:
  aws:assumeRoles: [{roleArn: "arn:aws:iam::123456789012:role/dev"}]
  aws:sharedCredentialsFiles: [~/.aws/dev]
