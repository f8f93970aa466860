import pulumi
import pulumi_aws as aws


class Worker(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("shop:index:Worker", name, None, opts)
        self.role = aws.iam.Role(
            name,
            assume_role_policy="{}",
            opts=pulumi.ResourceOptions(parent=self),
        )

        aws.iam.RolePolicy(
            f"{name}-boot",
            role=self.role.name,
            name="boot",
            policy="{}",
            opts=pulumi.ResourceOptions(parent=self.role),
        )

        aws.iam.PolicyAttachment(
            f"{name}-logs",
            roles=[self.role.name],
            policy_arn=aws.iam.ManagedPolicy.AWS_LAMBDA_BASIC_EXECUTION_ROLE,
            opts=pulumi.ResourceOptions(parent=self),
        )


mailer = Worker("mailer")
aws.iam.RolePolicy("mailer-send", role=mailer.role.id, policy="{}")

reports = aws.iam.Policy("reports", policy="{}")
aws.iam.PolicyAttachment("reports", users=["ann", "bo"], policy_arn=reports.arn)
aws.iam.RolePolicyAttachment(
    "mailer-reports", role=mailer.role.name, policy_arn=reports.arn
)
