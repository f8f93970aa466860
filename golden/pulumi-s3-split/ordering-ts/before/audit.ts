import * as aws from "@pulumi/aws";
import { Input } from "@pulumi/pulumi";

export const audit = new aws.s3.Bucket("audit", { policy: '{"Statement": []}' });

export function makeBalancer(logs: Input<string>) {
    return new aws.lb.LoadBalancer("front", { accessLogs: { bucket: logs, enabled: true } });
}
