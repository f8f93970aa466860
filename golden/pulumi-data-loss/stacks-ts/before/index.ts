import * as aws from "@pulumi/aws";
import { Config, getStack } from "@pulumi/pulumi";

const stack = getStack();
new aws.sqs.Queue("jobs");

if (new Config().getBoolean("archive")) {
  new aws.s3.Bucket(`archive-${stack}`);
}

// stackmend: allow-delete[spare] never used
