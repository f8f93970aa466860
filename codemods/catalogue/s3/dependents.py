"""Resources that need a bucket's setting in place when they are created.

A reference to the bucket used to be enough, since the bucket came with its settings.
"""

from typing import NamedTuple


class Dependent(NamedTuple):
    needs: tuple[str, ...]
    """The settings, by `Setting.argument`, of any bucket that it refers to."""
    terraform: tuple[str, ...]
    pulumi: tuple[str, ...]
    """Classes as `module.Class` under `pulumi_aws`."""


DEPENDENTS = (
    # These services check that they may write to the bucket, or edit its policy so that they may.
    Dependent(
        ("policy",),
        (
            "aws_acmpca_certificate_authority",
            "aws_alb",
            "aws_bcmdataexports_export",
            "aws_bedrock_model_invocation_logging_configuration",
            "aws_cloudtrail",
            "aws_cloudwatch_log_delivery",
            "aws_config_conformance_pack",
            "aws_config_delivery_channel",
            "aws_cur_report_definition",
            "aws_elb",
            "aws_flow_log",
            "aws_globalaccelerator_accelerator",
            "aws_guardduty_publishing_destination",
            "aws_lb",
            "aws_macie2_classification_export_configuration",
            "aws_msk_cluster",
            "aws_networkfirewall_logging_configuration",
            "aws_redshift_cluster",
            "aws_redshift_logging",
            "aws_route53_resolver_query_log_config",
            "aws_ses_receipt_rule",
            "aws_ssm_resource_data_sync",
            "aws_wafv2_web_acl_logging_configuration",
        ),
        (
            "acmpca.CertificateAuthority",
            "alb.LoadBalancer",
            "bcmdata.Export",
            "bedrockmodel.InvocationLoggingConfiguration",
            "cloudtrail.Trail",
            "cloudwatch.LogDelivery",
            "cfg.ConformancePack",
            "cfg.DeliveryChannel",
            "cur.ReportDefinition",
            "elb.LoadBalancer",
            "ec2.FlowLog",
            "globalaccelerator.Accelerator",
            "guardduty.PublishingDestination",
            "lb.LoadBalancer",
            "macie2.ClassificationExportConfiguration",
            "msk.Cluster",
            "networkfirewall.LoggingConfiguration",
            "redshift.Cluster",
            "redshift.Logging",
            "route53.ResolverQueryLogConfig",
            "ses.ReceiptRule",
            "ssm.ResourceDataSync",
            "wafv2.WebAclLoggingConfiguration",
        ),
    ),
    # CloudFront adds its own grant to the log bucket's ACL, and a later ACL would wipe it.
    Dependent(("acl", "grant"), ("aws_cloudfront_distribution",), ("cloudfront.Distribution",)),
    Dependent(
        ("acl", "grant"), ("aws_s3_bucket_logging",), ("s3.BucketLogging", "s3.BucketLoggingV2")
    ),
    # Replication needs versioning on the source and on each destination.
    Dependent(
        ("versioning",),
        (
            "aws_codepipeline",
            "aws_mwaa_environment",
            "aws_s3_bucket_lifecycle_configuration",
            "aws_s3_bucket_object_lock_configuration",
            "aws_s3_bucket_replication_configuration",
        ),
        (
            "codepipeline.Pipeline",
            "mwaa.Environment",
            "s3.BucketLifecycleConfiguration",
            "s3.BucketLifecycleConfigurationV2",
            "s3.BucketObjectLockConfiguration",
            "s3.BucketObjectLockConfigurationV2",
            "s3.BucketReplicationConfig",
        ),
    ),
    # An object keeps the version, encryption and retention that it was written under, and is
    # replicated only if it is written after replication is set up.
    Dependent(
        (
            "versioning",
            "server_side_encryption_configuration",
            "object_lock_configuration",
            "replication_configuration",
        ),
        ("aws_s3_bucket_object", "aws_s3_object", "aws_s3_object_copy"),
        ("s3.BucketObject", "s3.BucketObjectv2", "s3.ObjectCopy"),
    ),
)

NEEDS = {name: each.needs for each in DEPENDENTS for name in each.terraform + each.pulumi}
"""By Terraform type or Pulumi class. A setting left inline needs what its resource would."""
