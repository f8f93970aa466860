import json

import pulumi
from pulumi_aws import s3

ROLE = "arn:aws:iam::123456789012:role/replication"

vault = s3.Bucket(
    "vault",
    policy=json.dumps({"Version": "2012-10-17", "Statement": []}),
    versioning=s3.BucketVersioningArgs(enabled=True),
    server_side_encryption_configuration=s3.BucketServerSideEncryptionConfigurationArgs(
        rule=s3.BucketServerSideEncryptionConfigurationRuleArgs(
            apply_server_side_encryption_by_default=s3.BucketServerSideEncryptionConfigurationRuleApplyServerSideEncryptionByDefaultArgs(
                sse_algorithm="aws:kms", kms_master_key_id="alias/vault"
            ),
            bucket_key_enabled=True,  # Saves most KMS calls.
        )
    ),
    logging=s3.BucketLoggingArgs(target_bucket="acme-logs"),
    lifecycle_rules=[
        # Scratch files.
        s3.BucketLifecycleRuleArgs(
            enabled=True,
            prefix="tmp/",
            abort_incomplete_multipart_upload_days=7,
            expiration=s3.BucketLifecycleRuleExpirationArgs(date="2031-01-01"),
        ),
        s3.BucketLifecycleRuleArgs(
            id="rule-1",
            enabled=False,
            prefix="old/",
            tags={"Tier": "cold"},
            transitions=[
                s3.BucketLifecycleRuleTransitionArgs(
                    days=30, storage_class="STANDARD_IA"
                )
            ],
            noncurrent_version_transitions=[
                s3.BucketLifecycleRuleNoncurrentVersionTransitionArgs(
                    days=40, storage_class="ONEZONE_IA"
                )
            ],
            noncurrent_version_expiration=s3.BucketLifecycleRuleNoncurrentVersionExpirationArgs(
                days=90
            ),
        ),
    ],
    cors_rules=[
        s3.BucketCorsRuleArgs(
            allowed_methods=["GET"], allowed_origins=["*"], max_age_seconds=60
        )
    ],
    website=s3.BucketWebsiteArgs(
        index_document="index.html",
        error_document="404.html",
        routing_rules=json.dumps([{"Redirect": {"HostName": "example.com"}}]),
    ),
    replication_configuration=s3.BucketReplicationConfigurationArgs(
        role=ROLE,
        rules=[
            s3.BucketReplicationConfigurationRuleArgs(
                id="all",
                status="Enabled",
                priority=1,
                filter=s3.BucketReplicationConfigurationRuleFilterArgs(
                    prefix="docs/", tags={"Copy": "yes"}
                ),
                source_selection_criteria=s3.BucketReplicationConfigurationRuleSourceSelectionCriteriaArgs(
                    sse_kms_encrypted_objects=s3.BucketReplicationConfigurationRuleSourceSelectionCriteriaSseKmsEncryptedObjectsArgs(
                        enabled=True
                    )
                ),
                destination=s3.BucketReplicationConfigurationRuleDestinationArgs(
                    bucket="arn:aws:s3:::acme-copy",
                    account_id="210987654321",
                    replica_kms_key_id="alias/copy",
                    access_control_translation=s3.BucketReplicationConfigurationRuleDestinationAccessControlTranslationArgs(
                        owner="Destination"
                    ),
                    metrics=s3.BucketReplicationConfigurationRuleDestinationMetricsArgs(
                        minutes=15
                    ),
                    replication_time=s3.BucketReplicationConfigurationRuleDestinationReplicationTimeArgs(
                        status="Enabled"
                    ),
                ),
            )
        ],
    ),
    object_lock_configuration=s3.BucketObjectLockConfigurationArgs(
        object_lock_enabled="Enabled",
        rule=s3.BucketObjectLockConfigurationRuleArgs(
            default_retention=s3.BucketObjectLockConfigurationRuleDefaultRetentionArgs(
                mode="GOVERNANCE", days=30
            )
        ),
    ),
    acceleration_status="Enabled",
    request_payer="Requester",
    acl="log-delivery-write",
)
s3.BucketOwnershipControls(
    "vault",
    bucket=vault.id,
    rule=s3.BucketOwnershipControlsRuleArgs(object_ownership="ObjectWriter"),
)

shared = s3.Bucket(
    "shared",
    grants=[
        s3.BucketGrantArgs(
            id="c0ffee", type="CanonicalUser", permissions=["READ", "READ_ACP"]
        )
    ],
)
pulumi.export("shared", shared.id)
