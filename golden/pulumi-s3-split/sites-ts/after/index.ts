import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

let count = 0;

const standingAloneBucket = new aws.s3.Bucket("standing-alone"); // For the nightly job.

new aws.s3.BucketVersioning("standing-alone-versioning", {
  bucket: standingAloneBucket.id,
  versioningConfiguration: { status: "Enabled" },
}, { parent: standingAloneBucket });

const countedBucketName = `counted-${count++}`;
const countedBucket = new aws.s3.BucketV2(countedBucketName);

new aws.s3.BucketVersioning(`${countedBucketName}-versioning`, {
  bucket: countedBucket.id,
  versioningConfiguration: { status: "Enabled" },
}, { parent: countedBucket });

new aws.s3.BucketRequestPaymentConfiguration(`${countedBucketName}-request-payer`, {
  bucket: countedBucket.id,
  payer: "Requester",
}, { parent: countedBucket });

const buckets: aws.s3.Bucket[] = [];
for (const team of ["web", "data"]) {
  const teamBucket = new aws.s3.Bucket(`team-${team}`);

  new aws.s3.BucketVersioning(`team-${team}-versioning`, {
    bucket: teamBucket.id,
    versioningConfiguration: { status: "Enabled" },
  }, { parent: teamBucket });

  buckets.push(teamBucket);
}

const stages = ["raw", "clean"].map((stage) => {
  const bucket = new aws.s3.Bucket(stage);

  new aws.s3.BucketVersioning(`${stage}-versioning`, {
    bucket: bucket.id,
    versioningConfiguration: { status: "Enabled" },
  }, { parent: bucket });

  return bucket;
});
const optional =
  pulumi.getStack() === "prod" ? new aws.s3.Bucket("optional") : undefined;

if (optional) {
  new aws.s3.BucketVersioning("optional-versioning", {
    bucket: optional.id,
    versioningConfiguration: { status: "Enabled" },
  }, { parent: optional });
}

function make(name: string) {
  const bucket = `acme-${name}`;
  const s3Bucket = new aws.s3.Bucket(name, { bucket });

  new aws.s3.BucketVersioning(`${name}-versioning`, {
    bucket: s3Bucket.id,
    versioningConfiguration: { status: "Enabled" },
  }, { parent: s3Bucket });

  return s3Bucket;
}

class Store extends pulumi.ComponentResource {
  readonly bucket: aws.s3.Bucket;

  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super("acme:index:Store", name, {}, opts);
    this.bucket = new aws.s3.Bucket(name + "-files", {}, { parent: this });

    new aws.s3.BucketVersioning(name + "-files-versioning", {
      bucket: this.bucket.id,
      versioningConfiguration: { status: "Enabled" },
    }, { parent: this.bucket });

    this.registerOutputs({});
  }
}

make("made");
new Store("store");
