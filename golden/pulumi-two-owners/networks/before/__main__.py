import pulumi_aws as aws

vpc = aws.ec2.Vpc("main", cidr_block="10.0.0.0/16")
gateway = aws.ec2.InternetGateway("main", vpc_id=vpc.id)
balancer = aws.ec2.SecurityGroup("balancer", vpc_id=vpc.id)

api = aws.ec2.SecurityGroup(
    "api",
    vpc_id=vpc.id,
    ingress=[
        # From the office and the balancer.
        aws.ec2.SecurityGroupIngressArgs(
            from_port=443,
            to_port=443,
            protocol="tcp",
            cidr_blocks=["10.1.0.0/16"],
            security_groups=[balancer.id],
            self=True,
        )
    ],
    egress=[
        {"from_port": 0, "to_port": 0, "protocol": "-1", "cidr_blocks": ["0.0.0.0/0"]}
    ],
)


def open_port(group: aws.ec2.SecurityGroup, port: int) -> None:
    aws.vpc.SecurityGroupIngressRule(
        f"port-{port}",
        security_group_id=group.id,
        ip_protocol="tcp",
        from_port=port,
        to_port=port,
        cidr_ipv4="10.9.0.0/16",
    )


open_port(api, 9100)
open_port(balancer, 443)

public = aws.ec2.RouteTable(
    "public",
    vpc_id=vpc.id,
    routes=[{"cidrBlock": "0.0.0.0/0", "gatewayId": gateway.id}],
)
aws.ec2.Route(
    "partner",
    route_table_id=public.id,
    destination_cidr_block="172.16.0.0/12",
    gateway_id=gateway.id,
)
