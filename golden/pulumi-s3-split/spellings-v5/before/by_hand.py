import pulumi_aws

site = pulumi_aws.s3.BucketV2('site',
  acl='private',
  force_destroy = True,

  # Drafts are kept.
  versionings=[{
    'enabled': True,
  }],

  websites=[{'index_document': 'index.html'}])
pulumi_aws.s3.BucketV2('spare', bucket = 'acme-spare',
  request_payer='Requester',
  tags = {})
