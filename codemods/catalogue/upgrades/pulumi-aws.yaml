# What changed in pulumi-aws alone. The rows that it shares with Terraform are in aws.yaml.

# Version 6

moved-lookups:
  provider: pulumi-aws
  type: [get_ami, get_ami_ids, get_autoscaling_groups, get_canonical_user_id, get_elastic_ip,
         get_prefix_list]
  deprecated: "5"
  removed: "6"
  cure:
    is: retype
    to: {get_ami: ec2.get_ami, get_ami_ids: ec2.get_ami_ids, get_elastic_ip: ec2.get_elastic_ip,
         get_autoscaling_groups: autoscaling.get_ami_ids, get_prefix_list: ec2.get_prefix_list,
         get_canonical_user_id: s3.get_canonical_user_id}
  advice: It is in its service's module now.
  source: &sdk The SDK's own deprecation warnings
  example:
    before: |
      image = aws.get_ami(owners=["amazon"], filters=[aws.GetAmiFilterArgs(name="name", values=["al*"])])
    after: |
      image = aws.ec2.get_ami(
          owners=["amazon"], filters=[aws.ec2.GetAmiFilterArgs(name="name", values=["al*"])]
      )

load-balancer-modules:
  provider: pulumi-aws
  type: [applicationloadbalancing.LoadBalancer, applicationloadbalancing.Listener,
         applicationloadbalancing.ListenerRule, applicationloadbalancing.TargetGroup,
         elasticloadbalancingv2.LoadBalancer, elasticloadbalancingv2.Listener,
         elasticloadbalancingv2.ListenerRule, elasticloadbalancingv2.TargetGroup,
         elasticloadbalancing.LoadBalancer, applicationloadbalancing.ListenerCertificate,
         applicationloadbalancing.TargetGroupAttachment, elasticloadbalancingv2.ListenerCertificate,
         elasticloadbalancingv2.TargetGroupAttachment,
         elasticloadbalancing.AppCookieStickinessPolicy, elasticloadbalancing.Attachment,
         elasticloadbalancing.ListenerPolicy, elasticloadbalancing.LoadBalancerBackendServerPolicy,
         elasticloadbalancing.LoadBalancerCookieStickinessPolicy,
         elasticloadbalancing.LoadBalancerPolicy, elasticloadbalancing.SslNegotiationPolicy]
  deprecated: "5"
  removed: "6"
  cure:
    is: retype
    to:
      applicationloadbalancing.LoadBalancer: alb.LoadBalancer
      applicationloadbalancing.Listener: alb.Listener
      applicationloadbalancing.ListenerRule: alb.ListenerRule
      applicationloadbalancing.TargetGroup: alb.TargetGroup
      elasticloadbalancingv2.LoadBalancer: lb.LoadBalancer
      elasticloadbalancingv2.Listener: lb.Listener
      elasticloadbalancingv2.ListenerRule: lb.ListenerRule
      elasticloadbalancingv2.TargetGroup: lb.TargetGroup
      elasticloadbalancing.LoadBalancer: elb.LoadBalancer
      applicationloadbalancing.ListenerCertificate: alb.ListenerCertificate
      applicationloadbalancing.TargetGroupAttachment: alb.TargetGroupAttachment
      elasticloadbalancingv2.ListenerCertificate: lb.ListenerCertificate
      elasticloadbalancingv2.TargetGroupAttachment: lb.TargetGroupAttachment
      elasticloadbalancing.AppCookieStickinessPolicy: elb.AppCookieStickinessPolicy
      elasticloadbalancing.Attachment: elb.Attachment
      elasticloadbalancing.ListenerPolicy: elb.ListenerPolicy
      elasticloadbalancing.LoadBalancerBackendServerPolicy: elb.LoadBalancerBackendServerPolicy
      elasticloadbalancing.LoadBalancerCookieStickinessPolicy: elb.LoadBalancerCookieStickinessPolicy
      elasticloadbalancing.LoadBalancerPolicy: elb.LoadBalancerPolicy
      elasticloadbalancing.SslNegotiationPolicy: elb.SslNegotiationPolicy
  advice: The modules are `alb`, `lb` and `elb` now.
  source: *sdk
  example:
    before: |
      aws.applicationloadbalancing.TargetGroup("web", port=80)
    after: |
      aws.alb.TargetGroup("web", port=80)

misnamed-classes-6:
  provider: pulumi-aws
  type: [ses.ConfgurationSet, ec2.TransitGatewayPeeringAttachmentAccepter]
  deprecated: "5"
  removed: "6"
  cure:
    is: retype
    to:
      ses.ConfgurationSet: ses.ConfigurationSet
      ec2.TransitGatewayPeeringAttachmentAccepter: ec2transitgateway.PeeringAttachmentAccepter
  advice: &misnamed It has another name now, whose alias keeps its state.
  source: *sdk
  example:
    before: |
      aws.ses.ConfgurationSet("mail")
    after: |
      aws.ses.ConfigurationSet("mail")

subnet-ids-lookup:
  provider: pulumi-aws
  type: ec2.get_subnet_ids
  deprecated: "5"
  removed: "6"
  cure:
  - {is: retype, to: ec2.get_subnets}
  - {is: nest, argument: vpc_id, into: filters, to: values, form: list, repeated: true,
     adding: {name: vpc-id}}
  - {is: advise, argument: id}
  unsafe: The `ids` come in another order, which replaces what is given one of them by its index.
  advice: Use `ec2.get_subnets`, with a filter for the VPC.
  source: *sdk
  example:
    before: |
      subnets = aws.ec2.get_subnet_ids(vpc_id="vpc-1")
    after: |
      subnets = aws.ec2.get_subnets(filters=[{"name": "vpc-id", "values": ["vpc-1"]}])

autoscaling-tags-collection:
  provider: pulumi-aws
  type: autoscaling.Group
  argument: tags_collection
  deprecated: "5"
  removed: "6"
  cure: {is: rename, to: tags}
  unsafe: "`propagate_at_launch` must be a flag there, and not text."
  advice: Use `tags`.
  source: *sdk
  example:
    before: |
      aws.autoscaling.Group(
          "web",
          min_size=1,
          max_size=2,
          tags_collection=[{"key": "Team", "value": "web", "propagate_at_launch": True}],
      )
    after: |
      aws.autoscaling.Group(
          "web",
          min_size=1,
          max_size=2,
          tags=[{"key": "Team", "value": "web", "propagate_at_launch": True}],
      )

topic-rule-actions:
  provider: pulumi-aws
  type: iot.TopicRule
  argument: [cloudwatch_alarm, cloudwatch_metric, dynamodb, firehose, kinesis, lambda_, republish]
  removed: "6"
  needs: "6"
  cure:
    is: rename
    form: list
    to: {cloudwatch_alarm: cloudwatch_alarms, cloudwatch_metric: cloudwatch_metrics,
         dynamodb: dynamodbs, firehose: firehoses, kinesis: kineses, lambda_: lambdas,
         republish: republishes}
  advice: Each kind of action is a list now.
  source: *sdk
  example:
    before: |
      aws.iot.TopicRule("all", enabled=True, sql="SELECT *", sql_version="2016-03-23", lambda_={"function_arn": "arn"})
    after: |
      aws.iot.TopicRule(
          "all",
          enabled=True,
          sql="SELECT *",
          sql_version="2016-03-23",
          lambdas=[{"function_arn": "arn"}],
      )

# Version 7

provider-assume-roles:
  provider: pulumi-aws
  type: Provider
  argument: assume_role
  removed: "7"
  needs: "7"
  cure: {is: rename, to: assume_roles, form: list}
  advice: Use the list `assume_roles`.
  source: &v7 Pulumi's migration guide for version 7
  example:
    before: |
      aws.Provider("deploy", assume_role={"role_arn": "arn:aws:iam::123456789012:role/deploy"})
    after: |
      aws.Provider(
          "deploy", assume_roles=[{"role_arn": "arn:aws:iam::123456789012:role/deploy"}]
      )

misnamed-classes-7:
  provider: pulumi-aws
  type: [chime.VoiceConnectorOrganization, directoryservice.ConditionalForwader,
         directoryservice.LogService]
  deprecated: "6.83.4"
  removed: "7"
  needs: "6.83.4"
  cure:
    is: retype
    to:
      chime.VoiceConnectorOrganization: chime.VoiceConnectorOrigination
      directoryservice.ConditionalForwader: directoryservice.ConditionalForwarder
      directoryservice.LogService: directoryservice.LogSubscription
  advice: *misnamed
  source: *sdk
  example:
    before: |
      aws.directoryservice.LogService("audit", directory_id="d-1", log_group_name="audit")
    after: |
      aws.directoryservice.LogSubscription(
          "audit", directory_id="d-1", log_group_name="audit"
      )

bucket-v2:
  provider: pulumi-aws
  type: s3.BucketV2
  deprecated: "7"
  needs: "7"
  cure:
  - {is: retype, to: s3.Bucket}
  - is: advise
    argument: [lifecycle_rules, loggings, object_lock_configuration, replication_configurations,
               server_side_encryption_configurations, versionings, websites]
  advice: Use `s3.Bucket`, once no setting is inline or read from the bucket.
  source: *v7
  example:
    before: |
      aws.s3.BucketV2("logs", bucket="acme-logs")
    after: |
      aws.s3.Bucket("logs", bucket="acme-logs")

bucket-settings-v2:
  provider: pulumi-aws
  type: [s3.BucketVersioningV2, s3.BucketAccelerateConfigurationV2, s3.BucketAclV2,
         s3.BucketCorsConfigurationV2, s3.BucketLifecycleConfigurationV2, s3.BucketLoggingV2,
         s3.BucketObjectLockConfigurationV2, s3.BucketRequestPaymentConfigurationV2,
         s3.BucketServerSideEncryptionConfigurationV2, s3.BucketWebsiteConfigurationV2]
  deprecated: "7"
  needs: "7"
  cure:
    is: retype
    to:
      s3.BucketAccelerateConfigurationV2: s3.BucketAccelerateConfiguration
      s3.BucketAclV2: s3.BucketAcl
      s3.BucketCorsConfigurationV2: s3.BucketCorsConfiguration
      s3.BucketLifecycleConfigurationV2: s3.BucketLifecycleConfiguration
      s3.BucketLoggingV2: s3.BucketLogging
      s3.BucketObjectLockConfigurationV2: s3.BucketObjectLockConfiguration
      s3.BucketRequestPaymentConfigurationV2: s3.BucketRequestPaymentConfiguration
      s3.BucketServerSideEncryptionConfigurationV2: s3.BucketServerSideEncryptionConfiguration
      s3.BucketVersioningV2: s3.BucketVersioning
      s3.BucketWebsiteConfigurationV2: s3.BucketWebsiteConfiguration
      # The plain names are those of the bucket's own inline types.
      s3.BucketLoggingV2Args: s3.BucketLoggingInitArgs
      s3.BucketVersioningV2Args: s3.BucketVersioningInitArgs
  advice: Use the class without `V2`.
  source: *v7
  example:
    before: |
      aws.s3.BucketVersioningV2(
          "logs",
          bucket="acme-logs",
          versioning_configuration=aws.s3.BucketVersioningV2VersioningConfigurationArgs(status="Enabled"),
      )
    after: |
      aws.s3.BucketVersioning(
          "logs",
          bucket="acme-logs",
          versioning_configuration=aws.s3.BucketVersioningVersioningConfigurationArgs(
              status="Enabled"
          ),
      )

bucket-inline-arguments:
  provider: pulumi-aws
  type: s3.Bucket
  argument: [acceleration_status, acl, cors_rules, grants, lifecycle_rules, logging, policy,
             object_lock_configuration, replication_configuration, request_payer, versioning,
             server_side_encryption_configuration, website]
  deprecated: "7"
  needs: "7"
  cure: {is: advise, of: setting}
  cured_by: pulumi-s3-split
  advice: Each setting has a resource of its own.
  source: *v7
  example:
    before: |
      aws.s3.Bucket("logs", versioning={"enabled": True})
    after: |
      logs_bucket = aws.s3.Bucket("logs")

      aws.s3.BucketVersioning(
          "logs-versioning",
          bucket=logs_bucket.id,
          versioning_configuration={"status": "Enabled"},
          opts=pulumi.ResourceOptions(parent=logs_bucket),
      )

bucket-website-reads:
  provider: pulumi-aws
  type: s3.Bucket
  argument: [website_domain, website_endpoint]
  when: {website: ["*"]}
  deprecated: "7"
  needs: "7"
  cured_by: pulumi-s3-split
  advice: Read them from the website's own resource.
  source: *v7
  example:
    before: |
      site = aws.s3.Bucket("site", website={"index_document": "index.html"})
      pulumi.export("endpoint", site.website_endpoint)
    after: |
      site = aws.s3.Bucket("site")

      site_website = aws.s3.BucketWebsiteConfiguration(
          "site-website",
          bucket=site.id,
          index_document={"suffix": "index.html"},
          opts=pulumi.ResourceOptions(parent=site),
      )

      pulumi.export("endpoint", site_website.website_endpoint)

bucket-loggings:
  provider: pulumi-aws
  type: s3.Bucket
  argument: loggings
  removed: "7"
  needs: "7"
  cure: {is: rename, to: logging, form: item}
  advice: It is the one object `logging` now.
  source: *v7
  example:
    before: |
      aws.s3.Bucket(
          "site",
          loggings=[{"target_bucket": "acme-logs"}],
          opts=pulumi.ResourceOptions(ignore_changes=["loggings"]),
      )
    after: |
      aws.s3.Bucket(
          "site",
          logging={"target_bucket": "acme-logs"},
          opts=pulumi.ResourceOptions(ignore_changes=["logging"]),
      )

deployment-without-stage:
  provider: pulumi-aws
  type: apigateway.Deployment
  argument: stage_name
  when: {stage_name: [""]}
  deprecated: "6.66"
  removed: "7"
  needs: "7"
  cure: {is: drop}
  advice: An empty one made no stage.
  source: *v7
  example:
    before: |
      aws.apigateway.Deployment("shop", rest_api="api", stage_name="")
    after: |
      aws.apigateway.Deployment("shop", rest_api="api")

deployment-stage:
  provider: pulumi-aws
  type: apigateway.Deployment
  argument: [stage_name, stage_description, canary_settings, invoke_url, execution_arn]
  deprecated: "6.66"
  removed: "7"
  advice: >-
    Move it to an `apigateway.Stage`, and read from that. The live stage exists already, and only
    the cloud knows its API's id: give the new resource `import_="API_ID/STAGE"` for one deployment.
  source: *v7
  example:
    before: |
      aws.apigateway.Deployment("shop", rest_api="api", stage_name="prod")

region-id:
  provider: pulumi-aws
  type: get_region
  argument: id
  deprecated: "7.51"
  needs: "7"
  cure: {is: rename, to: region}
  advice: Read `region`.
  source: *sdk
  example:
    before: |
      pulumi.export("region", aws.get_region().id)
    after: |
      pulumi.export("region", aws.get_region().region)

default-tags:
  provider: pulumi-aws
  type: Provider
  argument: default_tags
  changed: "7"
  note: true
  advice: >-
    The first preview shows them leaving each resource's `tags`, though they stay live. Code that
    reads them from a resource needs its `tags_all`.
  source: *v7
  example:
    before: |
      aws.Provider("tagged", default_tags={"tags": {"team": "web"}})

# What only the Node SDK had, and what only its compiler refuses

node-sdk-property:
  provider: pulumi-aws
  language: TypeScript
  type: sdk
  removed: "6"
  advice: Import the service's own client from an `@aws-sdk/client-*` package.
  source: &node The type declarations of the Node SDK
  example:
    before: |
      export const client = () => new aws.sdk.DynamoDB.DocumentClient();

node-serverless-module:
  provider: pulumi-aws
  language: TypeScript
  type: [serverless.Function, serverless.FunctionOptions, serverless.Context, serverless.Handler,
         serverless.HandlerFactory]
  deprecated: "5"
  removed: "6"
  advice: >-
    Use `lambda.CallbackFunction` and its types. That is no component, so what the old one made
    needs aliases.
  source: *node
  example:
    before: |
      new aws.serverless.Function("hello", {}, async () => "hello");

node-managed-policies:
  provider: pulumi-aws
  language: TypeScript
  type: iam.ManagedPolicies
  deprecated: "5"
  removed: "7"
  cure: {is: retype, to: iam.ManagedPolicy}
  advice: Use `iam.ManagedPolicy`, which has the same values.
  source: *node
  example:
    before: |
      export const policy = aws.iam.ManagedPolicies.ReadOnlyAccess;
    after: |
      export const policy = aws.iam.ManagedPolicy.ReadOnlyAccess;

node-dropped-policies:
  provider: pulumi-aws
  language: TypeScript
  type: [iam.ManagedPolicy.AWSCloudTrailFullAccess, iam.ManagedPolicy.AWSCloudTrailReadOnlyAccess,
         iam.ManagedPolicy.AWSCloudWatchLambdaInsightsExecutionRolePolicy,
         iam.ManagedPolicy.AWSCodePipelineFullAccess,
         iam.ManagedPolicy.AWSCodePipelineReadOnlyAccess, iam.ManagedPolicy.AWSConfigRole,
         iam.ManagedPolicy.AWSDataPipelineRole, iam.ManagedPolicy.AWSElasticBeanstakWorkerTier,
         iam.ManagedPolicy.AWSElasticBeanstalkFullAccess,
         iam.ManagedPolicy.AWSElasticBeanstalkReadOnlyAccess,
         iam.ManagedPolicy.AWSGreengrassFullccess, iam.ManagedPolicy.AWSLambdaFullAccess,
         iam.ManagedPolicy.AWSLambdaReadOnlyAccess, iam.ManagedPolicy.AWSMobileHub_FullAccess,
         iam.ManagedPolicy.AWSMobileHub_ReadOnly, iam.ManagedPolicy.AWSMobileHub_ServiceUseOnly,
         iam.ManagedPolicy.AWSOpsWorksCMInstanceProfileRole,
         iam.ManagedPolicy.AWSOpsWorksCMServiceRole, iam.ManagedPolicy.AWSOpsWorksCloudWatchLogs,
         iam.ManagedPolicy.AWSOpsWorksFullAccess, iam.ManagedPolicy.AWSOpsWorksInstanceRegistration,
         iam.ManagedPolicy.AWSOpsWorksRegisterCLI, iam.ManagedPolicy.AWSOpsWorksRegisterCLI_EC2,
         iam.ManagedPolicy.AWSOpsWorksRegisterCLI_OnPremises, iam.ManagedPolicy.AWSOpsWorksRole,
         iam.ManagedPolicy.AWSQuickSightDescribeRD, iam.ManagedPolicy.AmazonChimeFullAccess,
         iam.ManagedPolicy.AmazonChimeReadOnly, iam.ManagedPolicy.AmazonChimeSDK,
         iam.ManagedPolicy.AmazonChimeSDKMediaPipelinesServiceLinkedRolePolicy,
         iam.ManagedPolicy.AmazonChimeSDKMessagingServiceRolePolicy,
         iam.ManagedPolicy.AmazonChimeServiceRolePolicy,
         iam.ManagedPolicy.AmazonChimeTranscriptionServiceLinkedRolePolicy,
         iam.ManagedPolicy.AmazonChimeUserManagement,
         iam.ManagedPolicy.AmazonChimeVoiceConnectorServiceLinkedRolePolicy,
         iam.ManagedPolicy.AmazonEC2ContainerServiceFullAccess,
         iam.ManagedPolicy.AmazonEC2ReportsAccess, iam.ManagedPolicy.AmazonEC2SpotFleetRole,
         iam.ManagedPolicy.AmazonElasticTranscoderFullAccess,
         iam.ManagedPolicy.AmazonElasticTranscoderJobsSubmitter,
         iam.ManagedPolicy.AmazonElasticTranscoderReadOnlyAccess,
         iam.ManagedPolicy.AmazonLaunchWizard_Fullaccess,
         iam.ManagedPolicy.AmazonMachineLearningRoleforRedshiftDataSource,
         iam.ManagedPolicy.AmazonSumerianFullAccess,
         iam.ManagedPolicy.FusionDevInternalServiceRolePolicy,
         iam.ManagedPolicy.GameLiftGameServerGroupPolicy, iam.ManagedPolicy.OpsWorks_FullAccess,
         iam.ManagedPolicy.ServerMigrationServiceRole,
         iam.ManagedPolicy.ServiceCatalogAdminFullAccess,
         iam.ManagedPolicy.ServiceCatalogAdminReadOnlyAccess,
         iam.ManagedPolicy.ServiceCatalogEndUserAccess,
         iam.ManagedPolicy.ServiceCatalogEndUserFullAccess,
         iam.ManagedPolicy.WorkLinkServiceRolePolicy,
         iam.ManagedPolicies.AWSCloudTrailFullAccess,
         iam.ManagedPolicies.AWSCloudTrailReadOnlyAccess,
         iam.ManagedPolicies.AWSCodePipelineFullAccess,
         iam.ManagedPolicies.AWSCodePipelineReadOnlyAccess, iam.ManagedPolicies.AWSConfigRole,
         iam.ManagedPolicies.AWSDataPipelineRole, iam.ManagedPolicies.AWSElasticBeanstalkFullAccess,
         iam.ManagedPolicies.AWSElasticBeanstalkReadOnlyAccess,
         iam.ManagedPolicies.AWSLambdaFullAccess, iam.ManagedPolicies.AWSLambdaReadOnlyAccess,
         iam.ManagedPolicies.AWSMobileHub_FullAccess, iam.ManagedPolicies.AWSMobileHub_ReadOnly,
         iam.ManagedPolicies.AWSMobileHub_ServiceUseOnly,
         iam.ManagedPolicies.AWSOpsWorksCMInstanceProfileRole,
         iam.ManagedPolicies.AWSOpsWorksCMServiceRole,
         iam.ManagedPolicies.AWSOpsWorksCloudWatchLogs, iam.ManagedPolicies.AWSOpsWorksFullAccess,
         iam.ManagedPolicies.AWSOpsWorksInstanceRegistration,
         iam.ManagedPolicies.AWSOpsWorksRegisterCLI, iam.ManagedPolicies.AWSOpsWorksRole,
         iam.ManagedPolicies.AmazonEC2ContainerServiceFullAccess,
         iam.ManagedPolicies.AmazonEC2ReportsAccess, iam.ManagedPolicies.AmazonEC2SpotFleetRole,
         iam.ManagedPolicies.AmazonElasticTranscoderFullAccess,
         iam.ManagedPolicies.AmazonElasticTranscoderJobsSubmitter,
         iam.ManagedPolicies.AmazonElasticTranscoderReadOnlyAccess,
         iam.ManagedPolicies.AmazonMachineLearningRoleforRedshiftDataSource,
         iam.ManagedPolicies.ServerMigrationServiceRole,
         iam.ManagedPolicies.ServiceCatalogAdminFullAccess,
         iam.ManagedPolicies.ServiceCatalogAdminReadOnlyAccess,
         iam.ManagedPolicies.ServiceCatalogEndUserAccess,
         iam.ManagedPolicies.ServiceCatalogEndUserFullAccess]
  removed: "7"
  advice: To keep the policy, write the ARN that is deployed as text. Any other replaces the grant.
  source: *node
  example:
    before: |
      export const policy = aws.iam.ManagedPolicy.AWSLambdaFullAccess;

node-enum-constants:
  provider: pulumi-aws
  language: TypeScript
  type: [AFSouth1Region, APEast1Region, APNortheast1Region, APNortheast2Region, APSouth1Region,
         APSouthEast2Region, APSoutheast1Region, CACentralRegion, CNNorth1Region,
         CNNorthWest1Region, EUCentral1Region, EUNorth1Region, EUWest1Region, EUWest2Region,
         EUWest3Region, EUSouth1Region, MESouth1Region, SAEast1Region, USGovEast1Region,
         USGovWest1Region, USEast1Region, USEast2Region, USWest1Region, USWest2Region, alb.Ipv4,
         alb.Dualstack, alb.ApplicationLoadBalancer, alb.NetworkLoadBalancer,
         autoscaling.OneMinuteMetricsGranularity, autoscaling.GroupMinSizeMetric,
         autoscaling.GroupMaxSizeMetric, autoscaling.GroupDesiredCapacityMetric,
         autoscaling.GroupInServiceInstancesMetric, autoscaling.GroupPendingInstances,
         autoscaling.GroupStandbyInstances, autoscaling.GroupTerminatingInstances,
         autoscaling.GroupTotalInstances, autoscaling.InstanceLaunchNotification,
         autoscaling.InstanceTerminateNotification, autoscaling.InstanceLaunchErrorNotification,
         autoscaling.InstanceTerminateErrorNotification, autoscaling.TestNotification]
  deprecated: "5"
  removed: "7"
  cure:
    is: retype
    to:
      AFSouth1Region: Region.AFSouth1
      APEast1Region: Region.APEast1
      APNortheast1Region: Region.APNortheast1
      APNortheast2Region: Region.APNortheast2
      APSouth1Region: Region.APSouth1
      APSouthEast2Region: Region.APSoutheast2
      APSoutheast1Region: Region.APSoutheast1
      CACentralRegion: Region.CACentral
      CNNorth1Region: Region.CNNorth1
      CNNorthWest1Region: Region.CNNorthwest1
      EUCentral1Region: Region.EUCentral1
      EUNorth1Region: Region.EUNorth1
      EUWest1Region: Region.EUWest1
      EUWest2Region: Region.EUWest2
      EUWest3Region: Region.EUWest3
      EUSouth1Region: Region.EUSouth1
      MESouth1Region: Region.MESouth1
      SAEast1Region: Region.SAEast1
      USGovEast1Region: Region.USGovEast1
      USGovWest1Region: Region.USGovWest1
      USEast1Region: Region.USEast1
      USEast2Region: Region.USEast2
      USWest1Region: Region.USWest1
      USWest2Region: Region.USWest2
      alb.Ipv4: alb.IpAddressType.Ipv4
      alb.Dualstack: alb.IpAddressType.Dualstack
      alb.ApplicationLoadBalancer: alb.LoadBalancerType.Application
      alb.NetworkLoadBalancer: alb.LoadBalancerType.Network
      autoscaling.OneMinuteMetricsGranularity: autoscaling.MetricsGranularity.OneMinute
      autoscaling.GroupMinSizeMetric: autoscaling.Metric.GroupMinSize
      autoscaling.GroupMaxSizeMetric: autoscaling.Metric.GroupMaxSize
      autoscaling.GroupDesiredCapacityMetric: autoscaling.Metric.GroupDesiredCapacity
      autoscaling.GroupInServiceInstancesMetric: autoscaling.Metric.GroupInServiceInstances
      autoscaling.GroupPendingInstances: autoscaling.Metric.GroupPendingInstances
      autoscaling.GroupStandbyInstances: autoscaling.Metric.GroupStandbyInstances
      autoscaling.GroupTerminatingInstances: autoscaling.Metric.GroupTerminatingInstances
      autoscaling.GroupTotalInstances: autoscaling.Metric.GroupTotalInstances
      autoscaling.InstanceLaunchNotification: autoscaling.NotificationType.InstanceLaunch
      autoscaling.InstanceTerminateNotification: autoscaling.NotificationType.InstanceTerminate
      autoscaling.InstanceLaunchErrorNotification: autoscaling.NotificationType.InstanceLaunchError
      autoscaling.InstanceTerminateErrorNotification: autoscaling.NotificationType.InstanceTerminateError
      autoscaling.TestNotification: autoscaling.NotificationType.TestNotification
  advice: &member Use the member of the enum, which has the same value.
  source: *node
  example:
    before: |
      export const region = aws.USEast1Region;
    after: |
      export const region = aws.Region.USEast1;

node-older-constants:
  provider: pulumi-aws
  language: TypeScript
  type: [ec2.InstanceTypes, rds.InstanceTypes, route53.RecordTypes, rds.ProvisionedEngine,
         rds.ServerlessEngine, rds.ParallelQueryEngine, rds.GlobalEngine, rds.AuroraEngine,
         rds.AuroraMysqlEngine, rds.AuroraPostgresqlEngine, s3.PrivateAcl, s3.PublicReadAcl,
         s3.PublicReadWriteAcl, s3.AwsExecReadAcl, s3.AuthenticatedReadAcl, s3.BucketOwnerReadAcl,
         s3.BucketOwnerFullControlAcl, s3.LogDeliveryWriteAcl, ssm.StringParameter,
         ssm.StringListParameter, ssm.SecureStringParameter]
  deprecated: "7"
  cure:
    is: retype
    to:
      ec2.InstanceTypes: ec2.InstanceType
      rds.InstanceTypes: rds.InstanceType
      route53.RecordTypes: route53.RecordType
      rds.ProvisionedEngine: rds.EngineMode.Provisioned
      rds.ServerlessEngine: rds.EngineMode.Serverless
      rds.ParallelQueryEngine: rds.EngineMode.ParallelQuery
      rds.GlobalEngine: rds.EngineMode.Global
      rds.AuroraEngine: rds.EngineType.Aurora
      rds.AuroraMysqlEngine: rds.EngineType.AuroraMysql
      rds.AuroraPostgresqlEngine: rds.EngineType.AuroraPostgresql
      s3.PrivateAcl: s3.CannedAcl.Private
      s3.PublicReadAcl: s3.CannedAcl.PublicRead
      s3.PublicReadWriteAcl: s3.CannedAcl.PublicReadWrite
      s3.AwsExecReadAcl: s3.CannedAcl.AwsExecRead
      s3.AuthenticatedReadAcl: s3.CannedAcl.AuthenticatedRead
      s3.BucketOwnerReadAcl: s3.CannedAcl.BucketOwnerRead
      s3.BucketOwnerFullControlAcl: s3.CannedAcl.BucketOwnerFullControl
      s3.LogDeliveryWriteAcl: s3.CannedAcl.LogDeliveryWrite
      ssm.StringParameter: ssm.ParameterType.String
      ssm.StringListParameter: ssm.ParameterType.StringList
      ssm.SecureStringParameter: ssm.ParameterType.SecureString
  advice: *member
  source: *node
  example:
    before: |
      export const size = aws.rds.InstanceTypes.T3_Micro;
    after: |
      export const size = aws.rds.InstanceType.T3_Micro;

node-arn-type:
  provider: pulumi-aws
  language: TypeScript
  type: ARN
  removed: "7"
  cure: {is: cast, to: text}
  advice: It was another name for `string`.
  source: *node
  example:
    before: |
      export type Policies = aws.ARN[];
    after: |
      export type Policies = string[];

node-condition-types:
  provider: pulumi-aws
  language: TypeScript
  type: [iam.Conditions, iam.ConditionArguments]
  removed: "7"
  advice: A statement's conditions have the type `aws.iam.PolicyStatement["Condition"]`.
  source: *node
  example:
    before: |
      export const secure: aws.iam.Conditions = { Bool: { "aws:SecureTransport": "true" } };

node-dropped-instance-types:
  provider: pulumi-aws
  language: TypeScript
  type: [ec2.InstanceType.C7a_Metal, ec2.InstanceType.M5as_XLarge, ec2.InstanceType.M7a_Metal,
         ec2.InstanceType.U_6tb1Metal, ec2.InstanceType.U_9tb1Metal, ec2.InstanceType.U_12tb1Metal]
  removed: "7"
  advice: &as_text Write the instance type that is deployed as text.
  source: *node
  example:
    before: |
      export const size = aws.ec2.InstanceType.M5as_XLarge;

node-older-instance-types:
  provider: pulumi-aws
  language: TypeScript
  type: [ec2.InstanceTypes.U_6tb1Metal, ec2.InstanceTypes.U_9tb1Metal,
         ec2.InstanceTypes.U_12tb1Metal]
  deprecated: "7"
  advice: *as_text
  source: *node
  example:
    before: |
      export const size = aws.ec2.InstanceTypes.U_6tb1Metal;

node-config-6:
  provider: pulumi-aws
  language: TypeScript
  type: [config.s3_force_path_style, config.shared_credentials_file, config.skip_get_ec2_platforms]
  removed: "6"
  advice: The provider no longer has this setting. Read the one that the stacks' files now have.
  source: *node
  example:
    before: |
      export const file = aws.config.sharedCredentialsFile;

node-config-7:
  provider: pulumi-aws
  language: TypeScript
  type: config.assume_role
  removed: "7"
  advice: Read the first item of `config.assume_roles`.
  source: *node
  example:
    before: |
      export const role = aws.config.assumeRole?.roleArn;

node-compression-size:
  provider: pulumi-aws
  language: TypeScript
  type: apigateway.RestApi
  argument: minimum_compression_size
  removed: "6"
  needs: "6"
  cure: {is: cast, to: text}
  advice: &text It is text now.
  source: *node
  example:
    before: |
      new aws.apigateway.RestApi("shop", { minimumCompressionSize: 1024 });
    after: |
      new aws.apigateway.RestApi("shop", { minimumCompressionSize: "1024" });

node-lifecycle-numbers:
  provider: pulumi-aws
  language: TypeScript
  type: s3.BucketLifecycleConfigurationV2
  argument: [rules.filter.object_size_greater_than, rules.filter.object_size_less_than,
             rules.noncurrent_version_expiration.newer_noncurrent_versions,
             rules.noncurrent_version_transitions.newer_noncurrent_versions]
  removed: "6.70"
  needs: "6.70"
  cure: {is: cast, to: number}
  advice: It is a number now.
  source: *node
  example:
    before: |
      const rule = { id: "big", status: "Enabled", filter: { objectSizeGreaterThan: "1024" } };
      new aws.s3.BucketLifecycleConfigurationV2("logs", { bucket: "acme-logs", rules: [rule] });
    after: |
      const rule = { id: "big", status: "Enabled", filter: { objectSizeGreaterThan: 1024 } };
      new aws.s3.BucketLifecycleConfiguration("logs", { bucket: "acme-logs", rules: [rule] });

node-redshift-encrypted:
  provider: pulumi-aws
  language: TypeScript
  type: redshift.Cluster
  argument: encrypted
  removed: "7"
  needs: "7"
  cure: {is: cast, to: text}
  advice: *text
  source: *node
  example:
    before: |
      new aws.redshift.Cluster("reports", {
          clusterIdentifier: "reports",
          nodeType: "ra3.large",
          publiclyAccessible: false,
          encrypted: true,
      });
    after: |
      new aws.redshift.Cluster("reports", {
          clusterIdentifier: "reports",
          nodeType: "ra3.large",
          publiclyAccessible: false,
          encrypted: "true",
      });

node-peer-asn:
  provider: pulumi-aws
  language: TypeScript
  type: networkmanager.ConnectPeer
  argument: bgp_options.peer_asn
  removed: "7"
  needs: "7"
  cure: {is: cast, to: text}
  advice: *text
  source: *node
  example:
    before: |
      const peer = { connectAttachmentId: "a", peerAddress: "10.0.0.1", insideCidrBlocks: [] };
      new aws.networkmanager.ConnectPeer("edge", { ...peer, bgpOptions: { peerAsn: 65000 } });
    after: |
      const peer = { connectAttachmentId: "a", peerAddress: "10.0.0.1", insideCidrBlocks: [] };
      new aws.networkmanager.ConnectPeer("edge", { ...peer, bgpOptions: { peerAsn: "65000" } });
