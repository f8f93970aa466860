import json

import pulumi
from pulumi_aws import s3

ROLE = "arn:aws:iam::123456789012:role/replication"

vault = s3.Bucket(
    "vault",
    object_lock_enabled=True,
)

s3.BucketPolicy(
    "vault-policy",
    bucket=vault.id,
    policy=json.dumps({"Version": "2012-10-17", "Statement": []}),
    opts=pulumi.ResourceOptions(parent=vault),
)

vault_versioning = s3.BucketVersioning(
    "vault-versioning",
    bucket=vault.id,
    versioning_configuration=s3.BucketVersioningVersioningConfigurationArgs(
        status="Enabled"
    ),
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketServerSideEncryptionConfiguration(
    "vault-encryption",
    bucket=vault.id,
    rules=[
        s3.BucketServerSideEncryptionConfigurationRuleArgs(
            bucket_key_enabled=True,  # Saves most KMS calls.
            apply_server_side_encryption_by_default=s3.BucketServerSideEncryptionConfigurationRuleApplyServerSideEncryptionByDefaultArgs(
                sse_algorithm="aws:kms",
                kms_master_key_id="alias/vault",
            ),
        )
    ],
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketLogging(
    "vault-logging",
    bucket=vault.id,
    target_bucket="acme-logs",
    target_prefix="",
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketLifecycleConfiguration(
    "vault-lifecycle",
    bucket=vault.id,
    rules=[
        # Scratch files.
        s3.BucketLifecycleConfigurationRuleArgs(
            id="rule-2",
            status="Enabled",
            filter=s3.BucketLifecycleConfigurationRuleFilterArgs(prefix="tmp/"),
            abort_incomplete_multipart_upload=s3.BucketLifecycleConfigurationRuleAbortIncompleteMultipartUploadArgs(
                days_after_initiation=7
            ),
            expiration=s3.BucketLifecycleConfigurationRuleExpirationArgs(
                date="2031-01-01T00:00:00Z"
            ),
        ),
        s3.BucketLifecycleConfigurationRuleArgs(
            id="rule-1",
            status="Disabled",
            filter=s3.BucketLifecycleConfigurationRuleFilterArgs(
                and_=s3.BucketLifecycleConfigurationRuleFilterAndArgs(
                    prefix="old/", tags={"Tier": "cold"}
                )
            ),
            transitions=[
                s3.BucketLifecycleConfigurationRuleTransitionArgs(
                    days=30,
                    storage_class="STANDARD_IA",
                )
            ],
            noncurrent_version_transitions=[
                s3.BucketLifecycleConfigurationRuleNoncurrentVersionTransitionArgs(
                    noncurrent_days=40,
                    storage_class="ONEZONE_IA",
                )
            ],
            noncurrent_version_expiration=s3.BucketLifecycleConfigurationRuleNoncurrentVersionExpirationArgs(
                noncurrent_days=90
            ),
        ),
    ],
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_versioning]),
)

s3.BucketCorsConfiguration(
    "vault-cors",
    bucket=vault.id,
    cors_rules=[
        s3.BucketCorsConfigurationCorsRuleArgs(
            allowed_methods=["GET"],
            allowed_origins=["*"],
            max_age_seconds=60,
        )
    ],
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketWebsiteConfiguration(
    "vault-website",
    bucket=vault.id,
    routing_rule_details=json.dumps([{"Redirect": {"HostName": "example.com"}}]),
    index_document=s3.BucketWebsiteConfigurationIndexDocumentArgs(suffix="index.html"),
    error_document=s3.BucketWebsiteConfigurationErrorDocumentArgs(key="404.html"),
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketReplicationConfig(
    "vault-replication",
    bucket=vault.id,
    role=ROLE,
    rules=[
        s3.BucketReplicationConfigRuleArgs(
            id="all",
            status="Enabled",
            priority=1,
            filter=s3.BucketReplicationConfigRuleFilterArgs(
                and_=s3.BucketReplicationConfigRuleFilterAndArgs(
                    prefix="docs/", tags={"Copy": "yes"}
                )
            ),
            delete_marker_replication=s3.BucketReplicationConfigRuleDeleteMarkerReplicationArgs(
                status="Disabled"
            ),
            source_selection_criteria=s3.BucketReplicationConfigRuleSourceSelectionCriteriaArgs(
                sse_kms_encrypted_objects=s3.BucketReplicationConfigRuleSourceSelectionCriteriaSseKmsEncryptedObjectsArgs(
                    status="Enabled"
                )
            ),
            destination=s3.BucketReplicationConfigRuleDestinationArgs(
                bucket="arn:aws:s3:::acme-copy",
                account="210987654321",
                access_control_translation=s3.BucketReplicationConfigRuleDestinationAccessControlTranslationArgs(
                    owner="Destination"
                ),
                encryption_configuration=s3.BucketReplicationConfigRuleDestinationEncryptionConfigurationArgs(
                    replica_kms_key_id="alias/copy"
                ),
                replication_time=s3.BucketReplicationConfigRuleDestinationReplicationTimeArgs(
                    status="Enabled",
                    time=s3.BucketReplicationConfigRuleDestinationReplicationTimeTimeArgs(
                        minutes=15
                    ),
                ),
                metrics=s3.BucketReplicationConfigRuleDestinationMetricsArgs(
                    status="Enabled",
                    event_threshold=s3.BucketReplicationConfigRuleDestinationMetricsEventThresholdArgs(
                        minutes=15
                    ),
                ),
            ),
        )
    ],
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_versioning]),
)

s3.BucketObjectLockConfiguration(
    "vault-object-lock",
    bucket=vault.id,
    rule=s3.BucketObjectLockConfigurationRuleArgs(
        default_retention=s3.BucketObjectLockConfigurationRuleDefaultRetentionArgs(
            mode="GOVERNANCE",
            days=30,
        )
    ),
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_versioning]),
)

s3.BucketAccelerateConfiguration(
    "vault-acceleration",
    bucket=vault.id,
    status="Enabled",
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketRequestPaymentConfiguration(
    "vault-request-payer",
    bucket=vault.id,
    payer="Requester",
    opts=pulumi.ResourceOptions(parent=vault),
)

vault_ownership_controls = s3.BucketOwnershipControls(
    "vault",
    bucket=vault.id,
    rule=s3.BucketOwnershipControlsRuleArgs(object_ownership="ObjectWriter"),
)

s3.BucketAcl(
    "vault-acl",
    bucket=vault.id,
    acl="log-delivery-write",
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_ownership_controls]),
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
