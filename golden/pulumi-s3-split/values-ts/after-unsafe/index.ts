import { readFileSync } from "fs";

import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import { archive } from "./building";

const config = new pulumi.Config();
const isProduction = pulumi.getStack() === "prod";
const keepVersions = config.getBoolean("keepVersions");
const secretFlag = pulumi.secret(true);

const named = new aws.s3.Bucket("named");

// The auditors ask for this.
new aws.s3.BucketServerSideEncryptionConfiguration("named-encryption", {
  bucket: named.id,
  rules: [{ applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } }],
}, { parent: named });

const flag = new aws.s3.Bucket("flag");

if (keepVersions) {
  new aws.s3.BucketVersioning("flag-versioning", {
    bucket: flag.id,
    versioningConfiguration: { status: "Enabled" },
  }, { parent: flag });
}

// Nothing here is worth keeping.
const off = new aws.s3.Bucket("off");
const output = new aws.s3.Bucket("output");

const outputVersioning = new aws.s3.BucketVersioning("output-versioning", {
  bucket: output.id,
  versioningConfiguration: {
    status: pulumi.output(secretFlag).apply((on) => (on ? "Enabled" : "Suspended")),
  },
}, { parent: output });

new aws.s3.BucketLifecycleConfiguration("output-lifecycle", {
  bucket: output.id,
  rules: [{
    id: "week",
    status: pulumi.output(secretFlag).apply((on) => (on ? "Enabled" : "Disabled")),
    filter: {},
    expiration: { days: 7 },
  }],
}, { parent: output, dependsOn: [outputVersioning] });

const conditional = new aws.s3.Bucket("conditional");

if (isProduction) {
  new aws.s3.BucketLogging("conditional-logging", {
    bucket: conditional.id,
    targetBucket: named.id,
    targetPrefix: "",
  }, { parent: conditional });
}

new aws.s3.BucketLifecycleConfiguration("conditional-lifecycle", {
  bucket: conditional.id,
  rules: isProduction
    ? [{ id: "rule-1", status: "Enabled", filter: {}, expiration: { days: 365 } }]
    : [{ id: "rule-2", status: "Enabled", filter: {}, expiration: { days: 1 } }],
}, { parent: conditional });

const DAYS = { "tmp/": 1, "reports/": 90 };
const repeated = new aws.s3.Bucket("repeated");

new aws.s3.BucketLifecycleConfiguration("repeated-lifecycle", {
  bucket: repeated.id,
  rules: Object.entries(DAYS).map(([prefix, days], index) => ({
    id: `rule-1-${index + 1}`,
    status: "Enabled",
    filter: { prefix },
    expiration: { days },
  })),
}, { parent: repeated });

const repeatedCorsRules = (config.getObject<string[]>("origins") ?? []).map((origin) => ({
  allowedMethods: ["GET"],
  allowedOrigins: [origin],
}));
if (repeatedCorsRules.length > 0) {
  new aws.s3.BucketCorsConfiguration("repeated-cors", {
    bucket: repeated.id,
    corsRules: repeatedCorsRules,
  }, { parent: repeated });
}

const readOnce = new aws.s3.Bucket("read-once");

const readOncePolicy = readFileSync("policy.json", "utf8");
if (readOncePolicy) {
  new aws.s3.BucketPolicy("read-once-policy", {
    bucket: readOnce.id,
    policy: readOncePolicy,
  }, { parent: readOnce });
}

const applied = new aws.s3.Bucket("applied");

new aws.s3.BucketPolicy("applied-policy", {
  bucket: applied.id,
  policy: named.arn.apply((applied) => JSON.stringify({ Id: applied })),
}, { parent: applied });

archive("archive", 30, ["https://example.com"]);

const wrapped = new aws.s3.Bucket("wrapped");

new aws.s3.BucketPolicy("wrapped-policy", {
  bucket: wrapped.id,
  policy: `{
    "Resource": "arn:aws:s3:::a-bucket-with-a-long-name/media/video-images/thumbnails/*"
  }`,
}, { parent: wrapped });
