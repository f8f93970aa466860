import * as aws from "@pulumi/aws";

export function archive(
  name: string,
  days: number | undefined,
  origins: string[],
  versioned = true,
) {
  const rules: aws.types.input.s3.BucketLifecycleRule[] = [
    { id: "uploads", enabled: true, abortIncompleteMultipartUploadDays: 1 },
  ];
  if (days) {
    // Set by the records office.
    rules.push({ enabled: true, expiration: { days } });
  }

  const cors = [];
  for (const origin of origins) {
    cors.push({ allowedMethods: ["GET"], allowedOrigins: [origin] });
  }

  return new aws.s3.Bucket(name, {
    versioning: { enabled: versioned },
    lifecycleRules: rules,
    corsRules: cors.length > 0 ? cors : undefined,
  });
}
