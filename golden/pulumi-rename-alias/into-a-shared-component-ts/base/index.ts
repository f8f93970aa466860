import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import { Store } from "./store";

const env = pulumi.getStack();
new Store("media", { bucketName: `media-${env}` });

new aws.s3.Bucket(`logs-${env}`, { bucket: `logs-${env}` });
new aws.s3.BucketVersioning("logs-versions", {
  bucket: `logs-${env}`,
  versioningConfiguration: { status: "Enabled" },
});
