import * as aws from "@pulumi/aws";

new aws.ec2.Eip("nat", { vpc: true });
