import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();

new aws.iam.RolePolicyAttachment("read", {
  role: "app",
  policyArn: "arn:aws:iam::aws:policy/Read",
});

new aws.sqs.Queue("jobs", { name: "jobs" });

new aws.sns.Topic("alerts", { name: "alerts" });

new aws.s3.Bucket("raw-data");
new aws.s3.Bucket("clean-data");

for (let index = 0; index < (config.getNumber("workers") ?? 2); index++) {
  new aws.iam.User(`worker-${index}`);
}

new aws.ecs.Cluster("shop-main");

new pulumi.StackReference("network", { name: "acme/network/dev" });
