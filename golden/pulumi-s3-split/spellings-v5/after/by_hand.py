import pulumi
import pulumi_aws

site = pulumi_aws.s3.BucketV2('site',
  force_destroy = True)

# Drafts are kept.
pulumi_aws.s3.BucketVersioningV2(
    'site-versioning',
    bucket=site.id,
    versioning_configuration={'status': 'Enabled'},
    opts=pulumi.ResourceOptions(parent=site),
)

pulumi_aws.s3.BucketWebsiteConfigurationV2(
    'site-website',
    bucket=site.id,
    index_document={'suffix': 'index.html'},
    opts=pulumi.ResourceOptions(parent=site),
)

spare_bucket = pulumi_aws.s3.BucketV2('spare', bucket = 'acme-spare',
  tags = {})

pulumi_aws.s3.BucketRequestPaymentConfigurationV2(
    'spare-request-payer',
    bucket=spare_bucket.id,
    payer='Requester',
    opts=pulumi.ResourceOptions(parent=spare_bucket),
)
