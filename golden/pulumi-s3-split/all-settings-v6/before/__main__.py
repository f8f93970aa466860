import json

import pulumi
from pulumi_aws import s3

ROLE = "arn:aws:iam::123456789012:role/replication"

vault = s3.BucketV2(
    "vault",
    policy=json.dumps({"Version": "2012-10-17", "Statement": []}),
    versionings=[s3.BucketV2VersioningArgs(enabled=True)],
    server_side_encryption_configurations=[
        s3.BucketV2ServerSideEncryptionConfigurationArgs(
            rules=[
                s3.BucketV2ServerSideEncryptionConfigurationRuleArgs(
                    apply_server_side_encryption_by_defaults=[
                        s3.BucketV2ServerSideEncryptionConfigurationRuleApplyServerSideEncryptionByDefaultArgs(
                            sse_algorithm="aws:kms", kms_master_key_id="alias/vault"
                        )
                    ],
                    bucket_key_enabled=True,  # Saves most KMS calls.
                )
            ]
        )
    ],
    loggings=[s3.BucketV2LoggingArgs(target_bucket="acme-logs")],
    lifecycle_rules=[
        # Scratch files.
        s3.BucketV2LifecycleRuleArgs(
            enabled=True,
            prefix="tmp/",
            abort_incomplete_multipart_upload_days=7,
            expirations=[s3.BucketV2LifecycleRuleExpirationArgs(date="2031-01-01")],
        ),
        s3.BucketV2LifecycleRuleArgs(
            id="rule-1",
            enabled=False,
            prefix="old/",
            tags={"Tier": "cold"},
            transitions=[
                s3.BucketV2LifecycleRuleTransitionArgs(
                    days=30, storage_class="STANDARD_IA"
                )
            ],
            noncurrent_version_transitions=[
                s3.BucketV2LifecycleRuleNoncurrentVersionTransitionArgs(
                    days=40, storage_class="ONEZONE_IA"
                )
            ],
            noncurrent_version_expirations=[
                s3.BucketV2LifecycleRuleNoncurrentVersionExpirationArgs(days=90)
            ],
        ),
    ],
    cors_rules=[
        s3.BucketV2CorsRuleArgs(
            allowed_methods=["GET"], allowed_origins=["*"], max_age_seconds=60
        )
    ],
    websites=[
        s3.BucketV2WebsiteArgs(
            index_document="index.html",
            error_document="404.html",
            routing_rules=json.dumps([{"Redirect": {"HostName": "example.com"}}]),
        )
    ],
    replication_configurations=[
        s3.BucketV2ReplicationConfigurationArgs(
            role=ROLE,
            rules=[
                s3.BucketV2ReplicationConfigurationRuleArgs(
                    id="all",
                    status="Enabled",
                    priority=1,
                    filters=[
                        s3.BucketV2ReplicationConfigurationRuleFilterArgs(
                            prefix="docs/", tags={"Copy": "yes"}
                        )
                    ],
                    source_selection_criterias=[
                        s3.BucketV2ReplicationConfigurationRuleSourceSelectionCriteriaArgs(
                            sse_kms_encrypted_objects=[
                                s3.BucketV2ReplicationConfigurationRuleSourceSelectionCriteriaSseKmsEncryptedObjectArgs(
                                    enabled=True
                                )
                            ]
                        )
                    ],
                    destinations=[
                        s3.BucketV2ReplicationConfigurationRuleDestinationArgs(
                            bucket="arn:aws:s3:::acme-copy",
                            account_id="210987654321",
                            replica_kms_key_id="alias/copy",
                            access_control_translations=[
                                s3.BucketV2ReplicationConfigurationRuleDestinationAccessControlTranslationArgs(
                                    owner="Destination"
                                )
                            ],
                            metrics=[
                                s3.BucketV2ReplicationConfigurationRuleDestinationMetricArgs(
                                    minutes=15
                                )
                            ],
                            replication_times=[
                                s3.BucketV2ReplicationConfigurationRuleDestinationReplicationTimeArgs(
                                    status="Enabled"
                                )
                            ],
                        )
                    ],
                )
            ],
        )
    ],
    object_lock_configuration=s3.BucketV2ObjectLockConfigurationArgs(
        object_lock_enabled="Enabled",
        rules=[
            s3.BucketV2ObjectLockConfigurationRuleArgs(
                default_retentions=[
                    s3.BucketV2ObjectLockConfigurationRuleDefaultRetentionArgs(
                        mode="GOVERNANCE", days=30
                    )
                ]
            )
        ],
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

shared = s3.BucketV2(
    "shared",
    grants=[
        s3.BucketV2GrantArgs(
            id="c0ffee", type="CanonicalUser", permissions=["READ", "READ_ACP"]
        )
    ],
)
pulumi.export("shared", shared.id)
