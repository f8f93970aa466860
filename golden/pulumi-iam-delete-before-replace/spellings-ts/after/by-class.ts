import { TopicIAMBinding as Binding } from "@pulumi/gcp/pubsub";
import { BucketIAMPolicy } from "@pulumi/gcp/storage/bucketIAMPolicy";

new Binding("publishers", { topic: "events", role: "roles/pubsub.publisher", members: [] }, {
  deleteBeforeReplace: true,
});
new BucketIAMPolicy("all", { bucket: "reports", policyData: JSON.stringify({}) }, {
  deleteBeforeReplace: true,
});
