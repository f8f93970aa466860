import json

from pulumi_gcp.pubsub import TopicIAMBinding as Binding
from pulumi_gcp.storage.bucket_iam_policy import BucketIAMPolicy

Binding("publishers", topic="events", role="roles/pubsub.publisher", members=[])
BucketIAMPolicy("all", bucket="reports", policy_data=json.dumps({}))
