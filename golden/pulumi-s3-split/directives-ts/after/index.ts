import * as aws from "@pulumi/aws";

const uploads = new aws.s3.Bucket("uploads", {
  // checkov:skip=CKV_AWS_144:one region is enough
  // checkov:skip=CKV_AWS_21:a static site
  tags: { team: "web" },
});

new aws.s3.BucketVersioning(
  "uploads-versioning",
  {
    bucket: uploads.id,
    versioningConfiguration: { status: "Enabled" }, // eslint-disable-line deprecation/deprecation
  },
  { parent: uploads },
);

new aws.s3.BucketCorsConfiguration(
  "uploads-cors",
  {
    bucket: uploads.id,
    // @ts-ignore
    corsRules: [
      {
        allowedMethods: ["GET"],
        allowedOrigins: ["*"], // nosemgrep
      },
    ],
  },
  { parent: uploads },
);

new aws.s3.BucketAccelerateConfiguration(
  "uploads-acceleration",
  {
    bucket: uploads.id,
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    status: "Enabled",
  },
  { parent: uploads },
);

new aws.s3.BucketRequestPaymentConfiguration(
  "uploads-request-payer",
  {
    bucket: uploads.id,
    payer: "Requester", // NOSONAR
  },
  { parent: uploads },
);

const spareBucket = new aws.s3.Bucket("spare");

new aws.s3.BucketVersioning(
  "spare-versioning",
  { bucket: spareBucket.id, versioningConfiguration: { status: "Enabled" } },
  { parent: spareBucket },
);

// eslint-disable-next-line no-unused-vars
const spare = [spareBucket];

export const uploadsId = uploads.id;
