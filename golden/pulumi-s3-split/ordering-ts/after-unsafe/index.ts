import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import { audit, auditPolicy, makeBalancer } from "./audit";

const policy = '{"Statement": []}';

const copy = new aws.s3.Bucket("copy");

const copyVersioning = new aws.s3.BucketVersioning("copy-versioning", {
    bucket: copy.id,
    versioningConfiguration: { status: "Enabled" },
}, { parent: copy });

const source = new aws.s3.Bucket("source");

const sourceVersioning = new aws.s3.BucketVersioning("source-versioning", {
    bucket: source.id,
    versioningConfiguration: { status: "Enabled" },
}, { parent: source });

const sourceReplication = new aws.s3.BucketReplicationConfig("source-replication", {
    bucket: source.id,
    role: "arn:aws:iam::123456789012:role/copy",
    rules: [{ status: "Enabled", destination: { bucket: copy.arn } }],
}, { parent: source, dependsOn: [copyVersioning, sourceVersioning] });

new aws.s3.BucketObjectv2("readme", { bucket: source.id, content: "Hello" }, {
    dependsOn: [sourceReplication, sourceVersioning],
});

new aws.cloudtrail.Trail("trail", { s3BucketName: audit.id }, { dependsOn: [auditPolicy] });

let flowLogs: pulumi.Input<string> = "arn:aws:s3:::acme-central";
let ownPolicy: aws.s3.BucketPolicy | undefined;
if (pulumi.getStack() === "prod") {
    const own = new aws.s3.Bucket("own");

    ownPolicy = new aws.s3.BucketPolicy("own-policy", {
        bucket: own.id,
        policy,
    }, { parent: own });

    flowLogs = own.arn;
}
new aws.ec2.FlowLog("flows", { logDestination: flowLogs, vpcId: "vpc-1" }, {
    dependsOn: ownPolicy ? [ownPolicy] : [],
});

const access = new aws.s3.Bucket("access");

new aws.s3.BucketPolicy("access-policy", {
    bucket: access.id,
    policy,
}, { parent: access });

makeBalancer(access.id);

const open = new aws.s3.Bucket("public");
const publicOwnershipControls = new aws.s3.BucketOwnershipControls("public", {
    bucket: open.id,
    rule: { objectOwnership: "ObjectWriter" },
});
const unblocked = new aws.s3.BucketPublicAccessBlock("public", {
    bucket: open.id,
    blockPublicAcls: false,
});

new aws.s3.BucketAcl("public-acl", {
    bucket: open.id,
    acl: "public-read",
}, { parent: open, dependsOn: [publicOwnershipControls, unblocked] });
