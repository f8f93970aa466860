import aws = require("@pulumi/aws");

new aws.s3.Bucket("scratch");

const key = new aws.kms.Key("key-2025", { description: "Orders" });
export const keyArn = key.arn;

new aws.sqs.Queue("jobs", {
    name: "jobs",
    delaySeconds: 5
});
