import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

let count = 0;
const ON = { enabled: true };

new aws.s3.Bucket("standing-alone", { versioning: ON }); // For the nightly job.
new aws.s3.BucketV2(`counted-${count++}`, { versionings: [ON], requestPayer: "Requester" });

const buckets: aws.s3.Bucket[] = [];
for (const team of ["web", "data"])
  buckets.push(new aws.s3.Bucket(`team-${team}`, { versioning: ON }));

const stages = ["raw", "clean"].map((stage) => new aws.s3.Bucket(stage, { versioning: ON }));
const optional =
  pulumi.getStack() === "prod" ? new aws.s3.Bucket("optional", { versioning: ON }) : undefined;

function make(name: string) {
  const bucket = `acme-${name}`;
  return new aws.s3.Bucket(name, { bucket, versioning: ON });
}

class Store extends pulumi.ComponentResource {
  readonly bucket: aws.s3.Bucket;

  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super("acme:index:Store", name, {}, opts);
    this.bucket = new aws.s3.Bucket(name + "-files", { versioning: ON }, { parent: this });
    this.registerOutputs({});
  }
}

make("made");
new Store("store");
