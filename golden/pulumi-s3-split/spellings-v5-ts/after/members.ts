import { BucketCorsConfigurationV2, BucketV2, BucketVersioningV2 } from "@pulumi/aws/s3";

export const media = new BucketV2("media");

new BucketVersioningV2("media-versioning", {
  bucket: media.id,
  versioningConfiguration: { status: "Enabled" },
}, { parent: media });

new BucketCorsConfigurationV2("media-cors", {
  bucket: media.id,
  corsRules: [{ allowedMethods: ["PUT"], allowedOrigins: ["*"] }],
}, { parent: media });
