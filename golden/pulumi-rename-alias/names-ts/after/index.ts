import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import * as settings from "./settings";

const config = new pulumi.Config();
const stage = config.get("env") ?? "dev";
const shared: pulumi.CustomResourceOptions = { protect: true };

// Its users say that it is the same.
const accessLogs = new aws.s3.Bucket(
  "access-logs",
  {},
  { aliases: [{ name: "logs" }] },
);
export const logBucket = accessLogs.id;

new aws.iam.Role(
  `${stage}-service`,
  {
    assumeRolePolicy: "{}", // filled in later
    name: "app",
  },
  { ...shared, aliases: [{ name: `${stage}-app` }] },
);

new aws.sqs.Queue(
  settings.QUEUE,
  { name: "jobs" },
  { aliases: [{ name: "jobs" }] },
);

new aws.sns.Topic(
  "pages",
  { name: "alerts" },
  { aliases: [{ name: "notices" }, { name: "alerts" }] },
);

// Plain text is taken for a URN, and never matches.
new aws.ecr.Repository(
  "registry",
  { name: "images" },
  { aliases: ["images", { name: "images" }] },
);

new aws.ecs.Cluster(
  [settings.TEAM, "primary"].join("-"),
  { name: "main" },
  { aliases: [{ name: settings.TEAM + "-main" }] },
);

["a", "b"].forEach((zone) => {
  new aws.cloudwatch.LogGroup(
    `${zone}-logs`,
    { name: `/shop/${zone}` },
    { aliases: [{ name: `logs-${zone}` }] },
  );
});

for (const person of config.getObject<string[]>("users") ?? ["ana"]) {
  new aws.iam.User(
    `person-${person}`,
    { name: person },
    { aliases: [{ name: `user-${person}` }] },
  );
}

const parameter = (key: string, value: string) =>
  new aws.ssm.Parameter(
    `param-${key}`,
    {
      name: `/shop/${key}`,
      type: "String",
      value,
    },
    { aliases: [{ name: key }] },
  );

parameter("colour", "blue");
parameter("size", "large");
