import pulumi_aws as aws

audit = aws.s3.Bucket("audit", policy='{"Statement": []}')


def make_balancer(logs):
    return aws.lb.LoadBalancer("front", access_logs={"bucket": logs, "enabled": True})
