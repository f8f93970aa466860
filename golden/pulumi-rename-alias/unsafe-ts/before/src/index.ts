import aws = require("@pulumi/aws");

new aws.s3.Bucket("temporary");

const key = new aws.kms.Key("key-2026", { description: "Orders" });
export const keyArn = key.arn;

new aws.sqs.Queue("work", {
    name: "jobs",
    delaySeconds: 10
});
