import * as aws from "@pulumi/aws";
import { BucketV2, BucketVersioningV2 } from "@pulumi/aws/s3";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const vpc = config.getBoolean("inVpc") ?? false;
const here = aws.getRegion();

function versioned(bucket: BucketV2): void {
    new BucketVersioningV2("logs", {
        bucket: bucket.id,
        versioningConfiguration: {
            status: "Enabled",
        } as aws.types.input.s3.BucketVersioningV2VersioningConfiguration,
    } satisfies aws.s3.BucketVersioningV2Args);
}

const logs = new BucketV2("logs");
versioned(logs);

new aws.ec2.Eip("nat", { vpc });
new aws.ec2.Eip("typed", { vpc: true } as aws.ec2.EipArgs);
new aws.ec2.Eip("classic", { vpc: false });

const settings = { instanceClass: "db.t3.micro", name: "orders" };
const orders = new aws.rds.Instance("orders", { ...settings }, { dependsOn: [logs] });

new aws.ec2.Vpc("main", {
    cidrBlock: "10.0.0.0/16",
    // Nothing is linked any more.
    enableClassiclink: false,
});

new aws.eks.Addon("dns", {
    clusterName: "main",
    resolveConflicts: config.require("conflicts"),
    addonName: "coredns",
});

new aws.kinesis.FirehoseDeliveryStream("events", {
    destination: "extended_s3",
    extendedS3Configuration: { roleArn: "a", bucketArn: "b", bufferSize: 10 },
}, { ignoreChanges: ["extendedS3Configuration.bufferSize"] });

export const region = here.then(({ name }) => name);
export const lazy = aws.getRegionOutput().name;
export const database = orders.name;
