import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const ACL = "private";

new aws.s3.Bucket("named", { acl: ACL });
new aws.s3.Bucket("chosen", { acl: config.getBoolean("public") ? "public-read" : "private" });
new aws.s3.Bucket("configured", { acl: config.get("acl") ?? "private" });
new aws.s3.Bucket("never", { acl: config.getBoolean("strict") ? "private" : undefined });

interface ScratchArgs {
  acl?: string;
  days?: number;
}

function scratch(name: string, args: ScratchArgs) {
  new aws.s3.Bucket(name, {
    acl: args.acl,
    lifecycleRules: [
      {
        enabled: true,
        abortIncompleteMultipartUploadDays: 1,
        expiration: { days: args.days },
        noncurrentVersionExpiration: {},
      },
    ],
  });
}

function expiring(name: string, days?: number) {
  new aws.s3.Bucket(name, { lifecycleRules: [{ enabled: true, expiration: { days } }] });
}

scratch("kept", { acl: "private" });
scratch("brief", { days: 7 });
expiring("reports", 30);
new aws.s3.Bucket("idle", { lifecycleRules: [{ enabled: true, expiration: {} }] });
