# A setting comes after those that it waits for. settings.py describes the fields.
settings:
- {argument: acl, title: ACL, resource: aws_s3_bucket_acl,
   waits_for: &gates [aws_s3_bucket_ownership_controls, aws_s3_bucket_public_access_block]}
- {argument: grant, title: grants, resource: aws_s3_bucket_acl,
   undone_on_v3: true, legacy_list: true, waits_for: *gates}
- {argument: policy, title: policy, resource: aws_s3_bucket_policy, since: "0",
   waits_for: [aws_s3_bucket_public_access_block]}
- {argument: versioning, title: versioning, resource: aws_s3_bucket_versioning}
- {argument: server_side_encryption_configuration, title: encryption,
   resource: aws_s3_bucket_server_side_encryption_configuration, undone_on_v3: true}
- {argument: logging, title: logging, resource: aws_s3_bucket_logging,
   undone_on_v3: true, legacy_list: true}
- {argument: lifecycle_rule, title: lifecycle rules, resource: aws_s3_bucket_lifecycle_configuration,
   undone_on_v3: true, legacy_list: true, waits_for: [aws_s3_bucket_versioning]}
- {argument: cors_rule, title: CORS rules, resource: aws_s3_bucket_cors_configuration,
   undone_on_v3: true, legacy_list: true}
- {argument: website, title: website, resource: aws_s3_bucket_website_configuration,
   undone_on_v3: true, outputs: [website_endpoint, website_domain]}
- {argument: replication_configuration, title: replication, undone_on_v3: true, since: "3.66",
   resource: aws_s3_bucket_replication_configuration, waits_for: [aws_s3_bucket_versioning]}
- {argument: object_lock_configuration, title: object lock, undone_on_v3: true,
   resource: aws_s3_bucket_object_lock_configuration, waits_for: [aws_s3_bucket_versioning]}
- {argument: acceleration_status, title: acceleration,
   resource: aws_s3_bucket_accelerate_configuration}
- {argument: request_payer, title: request payer,
   resource: aws_s3_bucket_request_payment_configuration}

faulty_releases:
# S3 blocks SSE-C by default, and `blocked_encryption_types` is optional but not yet computed.
- resource: aws_s3_bucket_server_side_encryption_configuration
  versions: {aws: ["6.22", "6.40"], pulumi-aws: ["7.13", "7.25"]}
  harm: plans to lift the bucket's block on SSE-C
# The release that ported it to the plugin framework. Every rule that we write has a filter.
- resource: aws_s3_bucket_lifecycle_configuration
  versions: {aws: ["5.86.0", "5.86.1"]}
  harm: fails its apply on an empty filter or prefix

# Every bucket starts with it, and a new one refuses to have it set: it is dropped, not moved.
default_acl: private
public_acls: [public-read, public-read-write, authenticated-read]
public_groups:
- http://acs.amazonaws.com/groups/global/AllUsers
- http://acs.amazonaws.com/groups/global/AuthenticatedUsers
ownerships_with_acls: [BucketOwnerPreferred, ObjectWriter]
# Objects under 128 KB never moved to the other storage classes.
classes_for_small_objects: [GLACIER, DEEP_ARCHIVE]
pulumi_standalone_since: "5"
