# Facts that are not about one resource type.
aws_since:
  s3_standalone: "3.75"  # until 4, the bucket removes what it doesn't declare
  s3_inline_refused: "4"
  s3_lock_flag: "4.5"  # `object_lock_enabled` on the bucket itself
  s3_inline_deprecated: "4.9"  # they work again, and removing one keeps it live
  s3_routing_rules: "4.15"  # as JSON, on the website resource
  s3_size_filter: "5"  # a lifecycle rule with tags gets a size filter of 0
  region_argument: "6"
  opensearch_policy_updates: "5.70.0"

# These compute their result from their arguments alone. Any other looks something up, and
# through a local it would look before the thing exists.
pure_data_sources: [
  aws_iam_policy_document, aws_arn, aws_cloudwatch_log_data_protection_policy_document,
  aws_ecr_lifecycle_policy_document, aws_networkmanager_core_network_policy_document,
  alicloud_ram_policy_document, cloudinit_config, google_iam_policy, minio_iam_policy_document,
  template_cloudinit_config, template_file, vault_policy_document]

# They are fixed for the life of the object, or are arguments, which every plan knows.
identity_attributes: [
  arn, id, name, bucket, url, email, member, number, self_link, identifier, arn_without_revision,
  arn_suffix, family, bucket_domain_name, path, project, bucket_regional_domain_name,
  cluster_identifier, region, hex, dec, result]
identity_endings: [_arn, _id, _name]
# With one of these in it, such a name follows a version or a setting that is updated in place.
moving_marks: [qualified_, stream_, version, latest_, default_, dns_, kms_, snapshot_]

# What inputs with these endings hold on to is clear without the module's code.
holding_module_inputs: [certificate_arn, certificate_id, target_group_arn]
# Widely used modules that only compute or look up values.
modules_without_resources: [cloudposse/label/*, "*/terraform-null-label*", cloudposse/*/remote-state]

pulumi_packages: {aws: aws, google: gcp, azurerm: azure}  # by the first word of a Terraform type
pulumi_majors_ahead: {pulumi-aws: 1, pulumi-gcp: 2}  # of the Terraform provider that each wraps
# For each major of an SDK, the first major of each package that takes it.
pulumi_tied_packages:
  pulumi-aws:
    "6": {pulumi-awsx: "2", pulumi-eks: "2", pulumi-aws-apigateway: "2"}
    "7": {pulumi-awsx: "3", pulumi-eks: "4", pulumi-aws-apigateway: "3"}
pulumi_component_packages: [awsx, eks, aws_apigateway]  # a plugin makes their children
pulumi_text_enums: [pulumi_aws.s3.CannedAcl]  # the member PUBLIC_READ is the text "public-read"
# The SDK aliases each class of these modules from the same class under the first name.
pulumi_former_modules:
  {applicationloadbalancing: alb, elasticloadbalancing: elb, elasticloadbalancingv2: lb}
pulumi_twin_modules: {alb: lb}  # one implementation as two types, with no alias between them
# A class of these is aliased from each other version of its API, but for the modules below.
pulumi_versioned_packages: [azure-native, google-native, kubernetes]
pulumi_unaliased_versions: [helm, kustomize, yaml]
# The API groups with a dot that the SDK has classes for.
kubernetes_groups: [
  admissionregistration.k8s.io, apiextensions.k8s.io, apiregistration.k8s.io, authentication.k8s.io,
  authorization.k8s.io, certificates.k8s.io, coordination.k8s.io, discovery.k8s.io, events.k8s.io,
  flowcontrol.apiserver.k8s.io, helm.sh, networking.k8s.io, node.k8s.io, rbac.authorization.k8s.io,
  resource.k8s.io, scheduling.k8s.io, storage.k8s.io, storagemigration.k8s.io]
# Classes whose type is made of their arguments.
pulumi_types_by_argument:
  pulumi_kubernetes.apiextensions.CustomResource: "kubernetes:{api_version}:{kind}"
# Entries in another resource's policy: the old and the new of a replacement are one entry.
gcp_iam_class_endings: [IAMMember, IamMember, IAMBinding, IamBinding, IAMPolicy, IamPolicy]

# No provider marks these attributes as sensitive.
never_secret: [
  id, "*_id", arn, "*_arn", name, "*_name", region, bucket, email, endpoint, address, port, fqdn,
  "*_ip", self_link, rendered]
