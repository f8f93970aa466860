import * as aws from "@pulumi/aws";

const uploads = new aws.s3.BucketV2("uploads", {
  // Support restores deleted uploads from old versions.
  versionings: [{ enabled: true }],
  tags: { team: "web" },
});

export const uploadsId = uploads.id;
