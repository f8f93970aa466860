import * as aws from "@pulumi/aws";

export function archive(
  name: string,
  days: number | undefined,
  origins: string[],
  versioned = true,
) {
  const rules: aws.types.input.s3.BucketLifecycleConfigurationRule[] = [
    {
      id: "uploads",
      status: "Enabled",
      filter: {},
      abortIncompleteMultipartUpload: { daysAfterInitiation: 1 },
    },
  ];
  if (days) {
    // Set by the records office.
    rules.push({
      id: "rule-2",
      status: "Enabled",
      filter: {},
      expiration: { days },
    });
  }

  const cors = [];
  for (const origin of origins) {
    cors.push({ allowedMethods: ["GET"], allowedOrigins: [origin] });
  }

  const bucket = new aws.s3.Bucket(name);

  const bucketVersioning = versioned
    ? new aws.s3.BucketVersioning(
        `${name}-versioning`,
        { bucket: bucket.id, versioningConfiguration: { status: "Enabled" } },
        { parent: bucket },
      )
    : undefined;

  new aws.s3.BucketLifecycleConfiguration(
    `${name}-lifecycle`,
    { bucket: bucket.id, rules },
    { parent: bucket, dependsOn: bucketVersioning ? [bucketVersioning] : [] },
  );

  if (cors.length > 0) {
    new aws.s3.BucketCorsConfiguration(
      `${name}-cors`,
      { bucket: bucket.id, corsRules: cors },
      { parent: bucket },
    );
  }

  return bucket;
}
