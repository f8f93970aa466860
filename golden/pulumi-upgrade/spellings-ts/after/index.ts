import * as aws from "@pulumi/aws";
import { Bucket, BucketVersioning } from "@pulumi/aws/s3";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const vpc = config.getBoolean("inVpc") ?? false;
const here = aws.getRegion();

function versioned(bucket: Bucket): void {
    new BucketVersioning("logs", {
        bucket: bucket.id,
        versioningConfiguration: {
            status: "Enabled",
        } as aws.types.input.s3.BucketVersioningVersioningConfiguration,
    } satisfies aws.s3.BucketVersioningArgs);
}

const logs = new Bucket("logs");
versioned(logs);

new aws.ec2.Eip("nat", { domain: vpc ? "vpc" : undefined });
new aws.ec2.Eip("typed", { domain: "vpc" } as aws.ec2.EipArgs);
new aws.ec2.Eip("classic", {});

const settings = { instanceClass: "db.t3.micro", dbName: "orders" };
const orders = new aws.rds.Instance("orders", { ...settings }, { dependsOn: [logs] });

new aws.ec2.Vpc("main", {
    cidrBlock: "10.0.0.0/16",
    // Nothing is linked any more.
});

new aws.eks.Addon("dns", {
    clusterName: "main",
    resolveConflictsOnCreate: config.require("conflicts") !== "PRESERVE"
        ? config.require("conflicts")
        : "NONE",
    resolveConflictsOnUpdate: config.require("conflicts"),
    addonName: "coredns",
});

new aws.kinesis.FirehoseDeliveryStream("events", {
    destination: "extended_s3",
    extendedS3Configuration: { roleArn: "a", bucketArn: "b", bufferingSize: 10 },
}, { ignoreChanges: ["extendedS3Configuration.bufferingSize"] });

export const region = here.then(({ region: name }) => name);
export const lazy = aws.getRegionOutput().region;
export const database = orders.dbName;
