import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();

const twice = new aws.s3.Bucket("twice", {
  versioning: { enabled: true },
  requestPayer: "Requester",
});
new aws.s3.BucketVersioning("twice", {
  bucket: twice.id,
  versioningConfiguration: { status: "Enabled" },
});

const opaque = new aws.s3.Bucket("opaque", { lifecycleRules: config.getObject("rules") });
const text = new aws.s3.Bucket("text", { versioning: { enabled: config.get("versioned") as any } });
const glacier = new aws.s3.Bucket("glacier", {
  lifecycleRules: [{ enabled: true, transitions: [{ days: 90, storageClass: "GLACIER" }] }],
});
const open = new aws.s3.Bucket("public", { acl: "public-read" });
const mfa = new aws.s3.Bucket("mfa", { versioning: { enabled: true, mfaDelete: true } });
const replicated = new aws.s3.Bucket("replicated", {
  versioning: { enabled: true },
  replicationConfiguration: config.getObject("replication"),
});

const common = { requestPayer: "Requester" };
new aws.s3.Bucket("first", { ...common });
new aws.s3.Bucket("second", common);
