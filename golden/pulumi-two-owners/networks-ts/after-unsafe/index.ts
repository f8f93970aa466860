import * as aws from "@pulumi/aws";

const vpc = new aws.ec2.Vpc("main", { cidrBlock: "10.0.0.0/16" });
const gateway = new aws.ec2.InternetGateway("main", { vpcId: vpc.id });
const balancer = new aws.ec2.SecurityGroup("balancer", { vpcId: vpc.id });

const api = new aws.ec2.SecurityGroup("api", {
    vpcId: vpc.id,
    egress: [{ fromPort: 0, toPort: 0, protocol: "-1", cidrBlocks: ["0.0.0.0/0"] }],
});

// From the office and the balancer.
new aws.ec2.SecurityGroupRule("api-ingress-443", {
    securityGroupId: api.id,
    type: "ingress",
    fromPort: 443,
    toPort: 443,
    protocol: "tcp",
    cidrBlocks: ["10.1.0.0/16"],
}, { parent: api });
new aws.ec2.SecurityGroupRule("api-ingress-443-balancer", {
    securityGroupId: api.id,
    type: "ingress",
    fromPort: 443,
    toPort: 443,
    protocol: "tcp",
    sourceSecurityGroupId: balancer.id,
}, { parent: api });
new aws.ec2.SecurityGroupRule("api-ingress-443-self", {
    securityGroupId: api.id,
    type: "ingress",
    fromPort: 443,
    toPort: 443,
    protocol: "tcp",
    self: true,
}, { parent: api });

const openPort = ({ id }: aws.ec2.SecurityGroup, port: number) =>
    new aws.vpc.SecurityGroupIngressRule(`port-${port}`, {
        securityGroupId: id,
        ipProtocol: "tcp",
        fromPort: port,
        toPort: port,
        cidrIpv4: "10.9.0.0/16",
    });

openPort(api, 9100);
openPort(balancer, 443);

export const publicRoutes = new aws.ec2.RouteTable("public", {
    vpcId: vpc.id,
});

new aws.ec2.Route("public-default", {
    routeTableId: publicRoutes.id,
    destinationCidrBlock: "0.0.0.0/0",
    gatewayId: gateway.id,
}, { parent: publicRoutes });

new aws.ec2.Route("partner", {
    routeTableId: publicRoutes.id,
    destinationCidrBlock: "172.16.0.0/12",
    gatewayId: gateway.id,
});
