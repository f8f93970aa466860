import * as aws from "@pulumi/aws";

import { site } from "./by-hand";
import { media } from "./members";

const quoted = new aws.s3.BucketV2("quoted");

new aws.s3.BucketLifecycleConfigurationV2(
  "quoted-lifecycle",
  {
    bucket: quoted.id,
    rules: [
      {
        id: "rule-1",
        status: "Enabled",
        filter: { and: { tags: { "team_name": "web" } } },
        noncurrentVersionExpiration: { noncurrentDays: 5 },
      },
    ],
  },
  { parent: quoted },
);

new aws.s3.BucketWebsiteConfigurationV2(
  "quoted-website",
  { bucket: quoted.id, redirectAllRequestsTo: { hostName: "example.com", protocol: "https" } },
  { parent: quoted },
);

const typed = new aws.s3.BucketV2("typed");

new aws.s3.BucketLoggingV2(
  "typed-logging",
  { bucket: typed.id, targetBucket: quoted.id, targetPrefix: "typed/" },
  { parent: typed },
);

new aws.s3.BucketLifecycleConfigurationV2(
  "typed-lifecycle",
  {
    bucket: typed.id,
    rules: [
      {
        id: "rule-1",
        status: "Enabled",
        filter: { and: { tags: { a: "b" } } },
        abortIncompleteMultipartUpload: { daysAfterInitiation: 2 },
      },
    ],
  },
  { parent: typed },
);

const args: aws.s3.BucketV2Args = { forceDestroy: true };
const bundled = new aws.s3.BucketV2("bundled", args);

new aws.s3.BucketRequestPaymentConfigurationV2(
  "bundled-request-payer",
  { bucket: bundled.id, payer: "Requester" },
  { parent: bundled },
);

export const buckets = [site.id, media.id];
