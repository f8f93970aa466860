import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();

new aws.iam.RolePolicyAttachment("write", {
  role: "app",
  policyArn: "arn:aws:iam::aws:policy/Write",
});

new aws.sqs.Queue("work", { name: "jobs" }, { aliases: [{ name: "jobs" }] });

const oldUrn = `urn:pulumi:${pulumi.getStack()}::shop::aws:sns/topic:Topic::alerts`;
new aws.sns.Topic("pages", { name: "alerts" }, { aliases: [oldUrn] });

const kinds = ["raw", "clean"] as const;
kinds.map((kind) => new aws.s3.Bucket(`${kind}-data`));

for (let index = 0; index < (config.getNumber("workers") ?? 3); index++) {
  new aws.iam.User(`worker-${index}`);
}

enum Team {
  Shop = "shop",
}
new aws.ecs.Cluster(`${Team.Shop}-main`);

new pulumi.StackReference("net", { name: "acme/network/dev" });
