import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";

import { audit, makeBalancer } from "./audit";

const policy = '{"Statement": []}';

const copy = new aws.s3.Bucket("copy", { versioning: { enabled: true } });
const source = new aws.s3.Bucket("source", {
    versioning: { enabled: true },
    replicationConfiguration: {
        role: "arn:aws:iam::123456789012:role/copy",
        rules: [{ status: "Enabled", destination: { bucket: copy.arn } }],
    },
});
new aws.s3.BucketObjectv2("readme", { bucket: source.id, content: "Hello" });

new aws.cloudtrail.Trail("trail", { s3BucketName: audit.id });

let flowLogs: pulumi.Input<string> = "arn:aws:s3:::acme-central";
if (pulumi.getStack() === "prod") {
    const own = new aws.s3.Bucket("own", { policy });
    flowLogs = own.arn;
}
new aws.ec2.FlowLog("flows", { logDestination: flowLogs, vpcId: "vpc-1" });

const access = new aws.s3.Bucket("access", { policy });
makeBalancer(access.id);

const open = new aws.s3.Bucket("public", { acl: "public-read" });
new aws.s3.BucketOwnershipControls("public", {
    bucket: open.id,
    rule: { objectOwnership: "ObjectWriter" },
});
const unblocked = new aws.s3.BucketPublicAccessBlock("public", {
    bucket: open.id,
    blockPublicAcls: false,
});
