import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

export const manual = new aws.s3.Bucket("manual");

export const manualWebsite = new aws.s3.BucketWebsiteConfiguration(
  "manual-website",
  { bucket: manual.id, indexDocument: { suffix: "toc.html" } },
  { parent: manual },
);

export class Blog extends pulumi.ComponentResource {
  public readonly bucket: aws.s3.Bucket;
  public readonly bucketWebsite: aws.s3.BucketWebsiteConfiguration;

  constructor(name: string) {
    super("acme:index:Blog", name);
    this.bucket = new aws.s3.Bucket(name, {}, { parent: this });

    const bucketWebsite = new aws.s3.BucketWebsiteConfiguration(
      `${name}-website`,
      { bucket: this.bucket.id, indexDocument: { suffix: "posts.html" } },
      { parent: this.bucket },
    );
    this.bucketWebsite = bucketWebsite;
  }

  host() {
    return this.bucketWebsite.websiteEndpoint;
  }
}

export const make = (name: string) => {
  const bucket = new aws.s3.Bucket(name);

  new aws.s3.BucketWebsiteConfiguration(
    `${name}-website`,
    { bucket: bucket.id, indexDocument: { suffix: "index.html" } },
    { parent: bucket },
  );

  return bucket;
};
