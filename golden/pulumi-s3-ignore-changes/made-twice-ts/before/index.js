"use strict";
const aws = require("@pulumi/aws");

const reports = new aws.s3.Bucket("reports", {
    versioning: { enabled: false },
    requestPayer: "Requester",
});
new aws.s3.BucketVersioning("reports", {
    bucket: reports.id,
    versioningConfiguration: { status: "Enabled" },
});

// On 7, a bucket leaves alone what it doesn't declare.
const plain = new aws.s3.Bucket("plain");
new aws.s3.BucketVersioning("plain", {
    bucket: plain.id,
    versioningConfiguration: { status: "Enabled" },
});

exports.plain = plain.id;
