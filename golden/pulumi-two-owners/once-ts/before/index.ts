import { s3 } from "@pulumi/aws";
import { getStack } from "@pulumi/pulumi";

const logs = new s3.BucketV2("logs", { bucket: "shop-logs" });

new s3.BucketLifecycleConfigurationV2("logs-old", {
	bucket: logs.id,
	rules: [{ id: "old", status: "Enabled", expiration: { days: 400 } }],
});
new s3.BucketLifecycleConfigurationV2("logs-scratch", {
	bucket: "shop-logs",
	rules: [{ id: "scratch", status: "Enabled", expiration: { days: 2 } }],
});

if (getStack() === "prod") {
	new s3.BucketPolicy("strict", { bucket: logs.id, policy: '{"Id": "strict"}' });
} else {
	new s3.BucketPolicy("open", { bucket: logs.id, policy: '{"Id": "open"}' });
}
