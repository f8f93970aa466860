import * as aws from "@pulumi/aws";

const logs = new aws.s3.Bucket("logs");

new aws.s3.BucketLifecycleConfigurationV2("logs", {
  bucket: logs.id,
  rules: [{ id: "week", status: "Enabled", expiration: { days: 7 } }],
});

export const logsId = logs.id;
