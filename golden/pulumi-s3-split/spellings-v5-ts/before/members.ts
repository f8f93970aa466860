import { BucketV2 } from "@pulumi/aws/s3";

export const media = new BucketV2("media", {
  versionings: [{ enabled: true }],
  corsRules: [{ allowedMethods: ["PUT"], allowedOrigins: ["*"] }],
});
