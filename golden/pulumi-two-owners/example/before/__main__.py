import json

import pulumi_aws as aws

TRUST = json.dumps({"Statement": []})

api = aws.iam.Role(
    "api",
    assume_role_policy=TRUST,
    managed_policy_arns=["arn:aws:iam::aws:policy/AWSXrayWriteOnlyAccess"],
)

aws.iam.RolePolicyAttachment(
    "api-queues",
    role=api.name,
    policy_arn="arn:aws:iam::aws:policy/AmazonSQSFullAccess",
)
