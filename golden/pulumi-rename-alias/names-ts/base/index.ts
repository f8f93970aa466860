import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import * as settings from "./settings";

const config = new pulumi.Config();
const env = config.get("env") ?? "dev";
const shared: pulumi.CustomResourceOptions = { protect: true };

// Its users say that it is the same.
const logs = new aws.s3.Bucket("logs");
export const logBucket = logs.id;

new aws.iam.Role(
  `${env}-app`,
  {
    name: "app",
    assumeRolePolicy: "{}",
  },
  shared,
);

new aws.sqs.Queue(settings.QUEUE, { name: "jobs" });

new aws.sns.Topic(
  "alerts",
  { name: "alerts" },
  { aliases: [{ name: "notices" }] },
);

// Plain text is taken for a URN, and never matches.
new aws.ecr.Repository("images", { name: "images" });

new aws.ecs.Cluster(settings.TEAM + "-main", { name: "main" });

["a", "b"].forEach((zone) => {
  new aws.cloudwatch.LogGroup(`logs-${zone}`, { name: `/shop/${zone}` });
});

for (const user of config.getObject<string[]>("users") ?? ["ana"]) {
  new aws.iam.User(`user-${user}`, { name: user });
}

const parameter = (key: string, value: string) =>
  new aws.ssm.Parameter(key, {
    name: `/shop/${key}`,
    type: "String",
    value,
  });

parameter("colour", "blue");
parameter("size", "large");
