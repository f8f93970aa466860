import * as aws from "@pulumi/aws";

const uploads = new aws.s3.BucketV2("uploads", {
  tags: { team: "web" },
});

// Support restores deleted uploads from old versions.
new aws.s3.BucketVersioningV2("uploads-versioning", {
  bucket: uploads.id,
  versioningConfiguration: { status: "Enabled" },
}, { parent: uploads });

export const uploadsId = uploads.id;
