import * as aws from "@pulumi/aws";

import { site } from "./by-hand";
import { media } from "./members";

const quoted = new aws.s3.BucketV2("quoted", {
  lifecycleRules: [
    {
      "enabled": true,
      "tags": { "team_name": "web" },
      "noncurrentVersionExpirations": [{ "days": 5 }],
    },
  ],
  websites: [{ "redirectAllRequestsTo": "https://example.com" }],
});
const typed = new aws.s3.BucketV2("typed", {
  loggings: [
    { targetBucket: quoted.id, targetPrefix: "typed/" } as aws.types.input.s3.BucketV2Logging,
  ],
  lifecycleRules: [
    { enabled: true, tags: { a: "b" }, abortIncompleteMultipartUploadDays: 2 },
  ] satisfies aws.types.input.s3.BucketV2LifecycleRule[],
});
const args: aws.s3.BucketV2Args = { requestPayer: "Requester", forceDestroy: true };
const bundled = new aws.s3.BucketV2("bundled", args);

export const buckets = [site.id, media.id];
