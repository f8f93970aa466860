import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const ACL = "private";

const namedBucket = new aws.s3.Bucket("named");

if (ACL !== "private") {
  new aws.s3.BucketAcl("named-acl", { bucket: namedBucket.id, acl: ACL }, { parent: namedBucket });
}

new aws.s3.Bucket("chosen", { acl: config.getBoolean("public") ? "public-read" : "private" });
new aws.s3.Bucket("configured", { acl: config.get("acl") ?? "private" });
new aws.s3.Bucket("never");

interface ScratchArgs {
  acl?: string;
  days?: number;
}

function scratch(name: string, args: ScratchArgs) {
  const bucket = new aws.s3.Bucket(name, {
    acl: args.acl,
  });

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
  new aws.s3.Bucket(name, { lifecycleRules: [{ enabled: true, expiration: { days } }] });
}

scratch("kept", { acl: "private" });
scratch("brief", { days: 7 });
expiring("reports", 30);
new aws.s3.Bucket("idle", { lifecycleRules: [{ enabled: true, expiration: {} }] });
