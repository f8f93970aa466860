import * as aws from "@pulumi/aws";

new aws.s3.Bucket("ledger", { bucket: "acme-ledger-v2" });
