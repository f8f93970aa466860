# What changed in pulumi-gcp alone. The rows that it shares with Terraform are in google.yaml.
attribution-label-setting:
  provider: pulumi-gcp
  type: Provider
  argument: add_terraform_attribution_label
  removed: "8"
  needs: "8"
  cure: {is: rename, to: add_pulumi_attribution_label}
  advice: Use `add_pulumi_attribution_label`.
  source: The SDK's own arguments
  example:
    before: |
      gcp.Provider("quiet", add_terraform_attribution_label=False)
    after: |
      gcp.Provider("quiet", add_pulumi_attribution_label=False)

pulumi-attribution-label:
  provider: pulumi-gcp
  type: Provider
  changed: "8"
  note: true
  advice: >-
    Each new resource now gets the label `goog-pulumi-provisioned`, unless the provider sets
    `add_pulumi_attribution_label` to false.
  source: Pulumi's migration guide for version 8
  example:
    before: |
      gcp.Provider("app", project="acme-app")

autoscaler-class:
  provider: pulumi-gcp
  type: compute.Autoscalar
  deprecated: "6"
  removed: "7"
  cure: {is: retype, to: compute.Autoscaler}
  advice: Use `compute.Autoscaler`.
  source: The SDK's own deprecation warnings
  example:
    before: |
      policy = {"min_replicas": 1, "max_replicas": 2}
      gcp.compute.Autoscalar("web", target="web", autoscaling_policy=policy)
    after: |
      policy = {"min_replicas": 1, "max_replicas": 2}
      gcp.compute.Autoscaler("web", target="web", autoscaling_policy=policy)

# What only the Node SDK's compiler refuses

node-retention-period:
  provider: pulumi-gcp
  language: TypeScript
  type: storage.Bucket
  argument: retention_policy.retention_period
  removed: "9"
  needs: "9"
  cure: {is: cast, to: text}
  advice: &text It is text now.
  source: &node The type declarations of the Node SDK
  example:
    before: |
      new gcp.storage.Bucket("logs", {
          location: "EU",
          retentionPolicy: { retentionPeriod: 60 },
      });
    after: |
      new gcp.storage.Bucket("logs", {
          location: "EU",
          retentionPolicy: { retentionPeriod: "60" },
      });

node-secret-data-version:
  provider: pulumi-gcp
  language: TypeScript
  type: secretmanager.SecretVersion
  argument: secret_data_wo_version
  removed: "10"
  needs: "10"
  cure: {is: cast, to: text}
  advice: *text
  source: *node
  example:
    before: |
      new gcp.secretmanager.SecretVersion("key", { secret: "key", secretDataWoVersion: 2 });
    after: |
      new gcp.secretmanager.SecretVersion("key", { secret: "key", secretDataWoVersion: "2" });
