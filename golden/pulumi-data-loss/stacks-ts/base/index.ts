import * as aws from "@pulumi/aws";
import { Config, getStack } from "@pulumi/pulumi";

const stack = getStack();
new aws.rds.Instance(
  `orders-${stack}`,
  { engine: "postgres", instanceClass: "db.t4g.small" },
  { protect: stack === "prod" },
);
new aws.sqs.Queue("jobs");

if (new Config().getBoolean("archive")) {
  new aws.s3.Bucket(`archive-${stack}`);
}

new aws.kms.Key("spare");
