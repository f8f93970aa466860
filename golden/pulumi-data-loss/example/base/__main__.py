import pulumi_aws as aws

aws.s3.Bucket("ledger", bucket="acme-ledger")
