import { TopicIAMBinding as Binding } from "@pulumi/gcp/pubsub";
import { BucketIAMPolicy } from "@pulumi/gcp/storage/bucketIAMPolicy";

new Binding("publishers", { topic: "events", role: "roles/pubsub.publisher", members: [] });
new BucketIAMPolicy("all", { bucket: "reports", policyData: JSON.stringify({}) });
