config:
  aws:assumeRole: {roleArn: "arn:aws:iam::123456789012:role/dev"}
  aws:sharedCredentialsFile: ~/.aws/dev
