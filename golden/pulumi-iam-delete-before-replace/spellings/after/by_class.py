import json

from pulumi import ResourceOptions
from pulumi_gcp.pubsub import TopicIAMBinding as Binding
from pulumi_gcp.storage.bucket_iam_policy import BucketIAMPolicy

Binding(
    "publishers",
    topic="events",
    role="roles/pubsub.publisher",
    members=[],
    opts=ResourceOptions(delete_before_replace=True),
)
BucketIAMPolicy(
    "all",
    bucket="reports",
    policy_data=json.dumps({}),
    opts=ResourceOptions(delete_before_replace=True),
)
