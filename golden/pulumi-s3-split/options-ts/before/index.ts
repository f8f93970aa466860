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

const shared = new aws.s3.Bucket("shared", { versioning }, kept);
const regional = new aws.s3.Bucket("regional", { region: "eu-west-1", versioning });
const ignoring = new aws.s3.Bucket(
  "ignoring",
  {
    versioning,
    requestPayer: "Requester",
  },
  { ignoreChanges: ["requestPayer"] },
);
const onlyRead = new aws.s3.Bucket("only-read", { versioning }, { id: "acme-theirs" });
const transformed = new aws.s3.Bucket(
  "transformed",
  { versioning },
  { transformations: [() => undefined] },
);
// stackmend: ignore[pulumi-s3-split] frozen until the audit ends
const frozen = new aws.s3.Bucket("frozen", { versioning });

function make(name: string, opts?: pulumi.CustomResourceOptions) {
  const bucket = new aws.s3.Bucket(name, { versioning }, opts);
  return bucket.arn;
}

make("passed-in", { retainOnDelete: true });
make("passed-none");
