import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const ACL = "private";

const namedBucket = new aws.s3.Bucket("named");

if (ACL !== "private") {
  new aws.s3.BucketAcl("named-acl", { bucket: namedBucket.id, acl: ACL }, { parent: namedBucket });
}

const chosenBucket = new aws.s3.Bucket("chosen");

if (config.getBoolean("public")) {
  new aws.s3.BucketAcl(
    "chosen-acl",
    { bucket: chosenBucket.id, acl: "public-read" },
    { parent: chosenBucket },
  );
}

const configuredBucket = new aws.s3.Bucket("configured");

const configuredBucketAclValue = config.get("acl") ?? "private";
if (configuredBucketAclValue !== "private") {
  new aws.s3.BucketAcl(
    "configured-acl",
    { bucket: configuredBucket.id, acl: configuredBucketAclValue },
    { parent: configuredBucket },
  );
}

new aws.s3.Bucket("never");

interface ScratchArgs {
  acl?: string;
  days?: number;
}

function scratch(name: string, args: ScratchArgs) {
  const bucket = new aws.s3.Bucket(name);

  if (args.acl && args.acl !== "private") {
    new aws.s3.BucketAcl(`${name}-acl`, { bucket: bucket.id, acl: args.acl }, { parent: bucket });
  }

  new aws.s3.BucketLifecycleConfiguration(
    `${name}-lifecycle`,
    {
      bucket: bucket.id,
      rules: [
        {
          id: "rule-1",
          status: "Enabled",
          filter: {},
          abortIncompleteMultipartUpload: { daysAfterInitiation: 1 },
          expiration: args.days ? { days: args.days } : undefined,
        },
      ],
    },
    { parent: bucket },
  );
}

function expiring(name: string, days?: number) {
  const bucket = new aws.s3.Bucket(name);

  new aws.s3.BucketLifecycleConfiguration(
    `${name}-lifecycle`,
    {
      bucket: bucket.id,
      rules: [
        { id: "rule-1", status: "Enabled", filter: {}, expiration: days ? { days } : undefined },
      ],
    },
    { parent: bucket },
  );
}

scratch("kept", { acl: "private" });
scratch("brief", { days: 7 });
expiring("reports", 30);
new aws.s3.Bucket("idle", { lifecycleRules: [{ enabled: true, expiration: {} }] });
