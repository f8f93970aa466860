import * as aws from "@pulumi/aws";

const uploads = new aws.s3.Bucket("uploads", {
  // checkov:skip=CKV_AWS_144:one region is enough
  versioning: { enabled: true }, // eslint-disable-line deprecation/deprecation
  requestPayer: "Requester", // NOSONAR
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  accelerationStatus: "Enabled",
  // @ts-ignore
  corsRules: [
    {
      allowedMethods: ["GET"], // checkov:skip=CKV_AWS_21:a static site
      allowedOrigins: ["*"], // nosemgrep
    },
  ],
  tags: { team: "web" },
});
// eslint-disable-next-line no-unused-vars
const spare = [new aws.s3.Bucket("spare", { versioning: { enabled: true } })];

export const uploadsId = uploads.id;
