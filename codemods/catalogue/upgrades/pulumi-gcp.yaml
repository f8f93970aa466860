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
