import pulumi_aws as aws

targets = aws.lb.TargetGroup("web", port=80, protocol="HTTP")
group = aws.autoscaling.Group("web", min_size=2, max_size=4)
aws.autoscaling.Attachment(
    "web", autoscaling_group_name=group.name, lb_target_group_arn=targets.arn
)
