import * as aws from "@pulumi/aws";

const legacy = new aws.s3.Bucket("legacy", { versioning: { enabled: true }, acl: "private" });
const plain = new aws.s3.Bucket("plain");
const modern = new aws.s3.BucketV2("modern");

new aws.s3.BucketVersioning("modern-versioning", {
    bucket: modern.id,
    versioningConfiguration: { status: "Enabled" },
}, { parent: modern });

export const buckets = [legacy.id, plain.id, modern.id];
