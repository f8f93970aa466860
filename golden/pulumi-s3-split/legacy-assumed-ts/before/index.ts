import * as aws from "@pulumi/aws";

const legacy = new aws.s3.Bucket("legacy", { versioning: { enabled: true }, acl: "private" });
const plain = new aws.s3.Bucket("plain");
const modern = new aws.s3.BucketV2("modern", { versionings: [{ enabled: true }] });

export const buckets = [legacy.id, plain.id, modern.id];
