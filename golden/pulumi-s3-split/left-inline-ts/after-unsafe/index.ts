import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();

const twice = new aws.s3.Bucket("twice", {
  versioning: { enabled: true },
});

new aws.s3.BucketRequestPaymentConfiguration("twice-request-payer", {
  bucket: twice.id,
  payer: "Requester",
}, { parent: twice });

new aws.s3.BucketVersioning("twice", {
  bucket: twice.id,
  versioningConfiguration: { status: "Enabled" },
});

const opaque = new aws.s3.Bucket("opaque", { lifecycleRules: config.getObject("rules") });
const text = new aws.s3.Bucket("text", { versioning: { enabled: config.get("versioned") as any } });
const glacier = new aws.s3.Bucket("glacier");

new aws.s3.BucketLifecycleConfiguration("glacier-lifecycle", {
  bucket: glacier.id,
  rules: [{
    id: "rule-1",
    status: "Enabled",
    filter: {},
    transitions: [{ days: 90, storageClass: "GLACIER" }],
  }],
}, { parent: glacier });

const open = new aws.s3.Bucket("public");

new aws.s3.BucketAcl("public-acl", {
  bucket: open.id,
  acl: "public-read",
}, { parent: open });

const mfa = new aws.s3.Bucket("mfa");

new aws.s3.BucketVersioning("mfa-versioning", {
  bucket: mfa.id,
  versioningConfiguration: { status: "Enabled", mfaDelete: "Enabled" },
}, { parent: mfa });

const replicated = new aws.s3.Bucket("replicated", {
  versioning: { enabled: true },
  replicationConfiguration: config.getObject("replication"),
});

const common = { requestPayer: "Requester" };
new aws.s3.Bucket("first", { ...common });
new aws.s3.Bucket("second", common);
