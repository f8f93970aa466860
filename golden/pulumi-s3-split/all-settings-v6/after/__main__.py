import json

import pulumi
from pulumi_aws import s3

ROLE = "arn:aws:iam::123456789012:role/replication"

vault = s3.BucketV2(
    "vault",
    object_lock_enabled=True,
)

s3.BucketPolicy(
    "vault-policy",
    bucket=vault.id,
    policy=json.dumps({"Version": "2012-10-17", "Statement": []}),
    opts=pulumi.ResourceOptions(parent=vault),
)

vault_versioning = s3.BucketVersioningV2(
    "vault-versioning",
    bucket=vault.id,
    versioning_configuration=s3.BucketVersioningV2VersioningConfigurationArgs(
        status="Enabled"
    ),
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketServerSideEncryptionConfigurationV2(
    "vault-encryption",
    bucket=vault.id,
    rules=[
        s3.BucketServerSideEncryptionConfigurationV2RuleArgs(
            bucket_key_enabled=True,  # Saves most KMS calls.
            apply_server_side_encryption_by_default=s3.BucketServerSideEncryptionConfigurationV2RuleApplyServerSideEncryptionByDefaultArgs(
                sse_algorithm="aws:kms",
                kms_master_key_id="alias/vault",
            ),
        )
    ],
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketLoggingV2(
    "vault-logging",
    bucket=vault.id,
    target_bucket="acme-logs",
    target_prefix="",
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketLifecycleConfigurationV2(
    "vault-lifecycle",
    bucket=vault.id,
    rules=[
        # Scratch files.
        s3.BucketLifecycleConfigurationV2RuleArgs(
            id="rule-2",
            status="Enabled",
            filter=s3.BucketLifecycleConfigurationV2RuleFilterArgs(prefix="tmp/"),
            abort_incomplete_multipart_upload=s3.BucketLifecycleConfigurationV2RuleAbortIncompleteMultipartUploadArgs(
                days_after_initiation=7
            ),
            expiration=s3.BucketLifecycleConfigurationV2RuleExpirationArgs(
                date="2031-01-01T00:00:00Z"
            ),
        ),
        s3.BucketLifecycleConfigurationV2RuleArgs(
            id="rule-1",
            status="Disabled",
            filter=s3.BucketLifecycleConfigurationV2RuleFilterArgs(
                and_=s3.BucketLifecycleConfigurationV2RuleFilterAndArgs(
                    prefix="old/", tags={"Tier": "cold"}
                )
            ),
            transitions=[
                s3.BucketLifecycleConfigurationV2RuleTransitionArgs(
                    days=30,
                    storage_class="STANDARD_IA",
                )
            ],
            noncurrent_version_transitions=[
                s3.BucketLifecycleConfigurationV2RuleNoncurrentVersionTransitionArgs(
                    noncurrent_days=40,
                    storage_class="ONEZONE_IA",
                )
            ],
            noncurrent_version_expiration=s3.BucketLifecycleConfigurationV2RuleNoncurrentVersionExpirationArgs(
                noncurrent_days=90
            ),
        ),
    ],
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_versioning]),
)

s3.BucketCorsConfigurationV2(
    "vault-cors",
    bucket=vault.id,
    cors_rules=[
        s3.BucketCorsConfigurationV2CorsRuleArgs(
            allowed_methods=["GET"],
            allowed_origins=["*"],
            max_age_seconds=60,
        )
    ],
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketWebsiteConfigurationV2(
    "vault-website",
    bucket=vault.id,
    routing_rule_details=json.dumps([{"Redirect": {"HostName": "example.com"}}]),
    index_document=s3.BucketWebsiteConfigurationV2IndexDocumentArgs(
        suffix="index.html"
    ),
    error_document=s3.BucketWebsiteConfigurationV2ErrorDocumentArgs(key="404.html"),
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

s3.BucketObjectLockConfigurationV2(
    "vault-object-lock",
    bucket=vault.id,
    rule=s3.BucketObjectLockConfigurationV2RuleArgs(
        default_retention=s3.BucketObjectLockConfigurationV2RuleDefaultRetentionArgs(
            mode="GOVERNANCE",
            days=30,
        )
    ),
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_versioning]),
)

s3.BucketAccelerateConfigurationV2(
    "vault-acceleration",
    bucket=vault.id,
    status="Enabled",
    opts=pulumi.ResourceOptions(parent=vault),
)

s3.BucketRequestPaymentConfigurationV2(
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

s3.BucketAclV2(
    "vault-acl",
    bucket=vault.id,
    acl="log-delivery-write",
    opts=pulumi.ResourceOptions(parent=vault, depends_on=[vault_ownership_controls]),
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
