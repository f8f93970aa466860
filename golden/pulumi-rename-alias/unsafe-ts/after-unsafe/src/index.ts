import aws = require("@pulumi/aws");

new aws.s3.Bucket("temporary", {}, { aliases: [{ name: "scratch" }] });

const key = new aws.kms.Key("key-2026", { description: "Orders" }, {
    aliases: [{ name: "key-2025" }]
});
export const keyArn = key.arn;

new aws.sqs.Queue("work", {
    name: "jobs",
    delaySeconds: 10
}, { aliases: [{ name: "jobs" }] });
