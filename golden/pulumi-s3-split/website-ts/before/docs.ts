import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

export const manual = new aws.s3.Bucket("manual", { website: { indexDocument: "toc.html" } });

export class Blog extends pulumi.ComponentResource {
  public readonly bucket: aws.s3.Bucket;

  constructor(name: string) {
    super("acme:index:Blog", name);
    this.bucket = new aws.s3.Bucket(
      name,
      { website: { indexDocument: "posts.html" } },
      { parent: this },
    );
  }

  host() {
    return this.bucket.websiteEndpoint;
  }
}

export const make = (name: string) =>
  new aws.s3.Bucket(name, { website: { indexDocument: "index.html" } });
