import { readFileSync } from "fs";

import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import { archive } from "./building";

const config = new pulumi.Config();
const isProduction = pulumi.getStack() === "prod";
const keepVersions = config.getBoolean("keepVersions");
const secretFlag = pulumi.secret(true);

// The auditors ask for this.
const encryption = {
  rule: { applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } },
};
const named = new aws.s3.Bucket("named", { serverSideEncryptionConfiguration: encryption });

const flag = new aws.s3.Bucket("flag", { versioning: { enabled: keepVersions } });
const off = new aws.s3.Bucket("off", {
  // Nothing here is worth keeping.
  versioning: { enabled: false },
});
const output = new aws.s3.Bucket("output", {
  versioning: { enabled: secretFlag },
  lifecycleRules: [{ id: "week", enabled: secretFlag, expiration: { days: 7 } }],
});

const conditional = new aws.s3.Bucket("conditional", {
  logging: isProduction ? { targetBucket: named.id } : undefined,
  lifecycleRules: isProduction
    ? [{ enabled: true, expiration: { days: 365 } }]
    : [{ enabled: true, expiration: { days: 1 } }],
});

const DAYS = { "tmp/": 1, "reports/": 90 };
const repeated = new aws.s3.Bucket("repeated", {
  lifecycleRules: Object.entries(DAYS).map(([prefix, days]) => ({
    enabled: true,
    prefix,
    expiration: { days },
  })),
  corsRules: (config.getObject<string[]>("origins") ?? []).map((origin) => ({
    allowedMethods: ["GET"],
    allowedOrigins: [origin],
  })),
});

const readOnce = new aws.s3.Bucket("read-once", { policy: readFileSync("policy.json", "utf8") });
const applied = new aws.s3.Bucket("applied", {
  policy: named.arn.apply((applied) => JSON.stringify({ Id: applied })),
});

archive("archive", 30, ["https://example.com"]);

const wrapped = new aws.s3.Bucket("wrapped", {
  policy: `{
    "Resource": "arn:aws:s3:::a-bucket-with-a-long-name/media/video-images/thumbnails/*"
  }`,
});
