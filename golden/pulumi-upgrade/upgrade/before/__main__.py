import pulumi
import pulumi_aws as aws

users = aws.rds.Instance("users", instance_class="db.t3.micro")
aws.redshift.Cluster(
    "reports",
    cluster_identifier="reports",
    node_type="ra3.large",
    encrypted=True,
    opts=pulumi.ResourceOptions(protect=True),
)
pulumi.export("database", users.id)
