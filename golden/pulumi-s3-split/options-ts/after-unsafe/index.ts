import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

const versioning = { enabled: true };
const west = new aws.Provider("west", { region: "us-west-2" });
const kept: pulumi.CustomResourceOptions = {
  provider: west,
  protect: true,
  retainOnDelete: true,
  aliases: [{ name: "old" }],
};

const shared = new aws.s3.Bucket("shared", {}, kept);

new aws.s3.BucketVersioning(
  "shared-versioning",
  { bucket: shared.id, versioningConfiguration: { status: "Enabled" } },
  { parent: shared, retainOnDelete: true },
);

const regional = new aws.s3.Bucket("regional", { region: "eu-west-1" });

new aws.s3.BucketVersioning(
  "regional-versioning",
  { bucket: regional.id, region: "eu-west-1", versioningConfiguration: { status: "Enabled" } },
  { parent: regional },
);

const ignoring = new aws.s3.Bucket(
  "ignoring",
  {
    requestPayer: "Requester",
  },
  { ignoreChanges: ["requestPayer"] },
);

new aws.s3.BucketVersioning(
  "ignoring-versioning",
  { bucket: ignoring.id, versioningConfiguration: { status: "Enabled" } },
  { parent: ignoring },
);

const onlyRead = new aws.s3.Bucket("only-read", { versioning }, { id: "acme-theirs" });
const transformed = new aws.s3.Bucket("transformed", {}, { transformations: [() => undefined] });

new aws.s3.BucketVersioning(
  "transformed-versioning",
  { bucket: transformed.id, versioningConfiguration: { status: "Enabled" } },
  { parent: transformed },
);

// stackmend: ignore[pulumi-s3-split] frozen until the audit ends
const frozen = new aws.s3.Bucket("frozen", { versioning });

function make(name: string, opts?: pulumi.CustomResourceOptions) {
  const bucket = new aws.s3.Bucket(name, {}, opts);

  new aws.s3.BucketVersioning(
    `${name}-versioning`,
    { bucket: bucket.id, versioningConfiguration: { status: "Enabled" } },
    { parent: bucket, retainOnDelete: opts?.retainOnDelete },
  );

  return bucket.arn;
}

make("passed-in", { retainOnDelete: true });
make("passed-none");
