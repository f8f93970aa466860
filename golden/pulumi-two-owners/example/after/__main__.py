import json

import pulumi
import pulumi_aws as aws

TRUST = json.dumps({"Statement": []})

api = aws.iam.Role(
    "api",
    assume_role_policy=TRUST,
)

aws.iam.RolePolicyAttachment(
    "api-aws-xray-write-only-access",
    role=api.name,
    policy_arn="arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess",
    opts=pulumi.ResourceOptions(parent=api),
)

aws.iam.RolePolicyAttachment(
    "api-queues",
    role=api.name,
    policy_arn="arn:aws:iam::aws:policy/AmazonSQSFullAccess",
)
