import * as aws from "@pulumi/aws";
import { Input } from "@pulumi/pulumi";

export const audit = new aws.s3.Bucket("audit");

export const auditPolicy = new aws.s3.BucketPolicy("audit-policy", {
    bucket: audit.id,
    policy: '{"Statement": []}',
}, { parent: audit });

export function makeBalancer(logs: Input<string>) {
    return new aws.lb.LoadBalancer("front", { accessLogs: { bucket: logs, enabled: true } });
}
