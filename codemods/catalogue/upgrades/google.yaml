# What each version of the Google provider refuses, deprecates or changes. See docs/own-rows.md.

# Version 5

cluster-binary-authorization:
  type: google_container_cluster
  argument: enable_binary_authorization
  deprecated: "4.40"
  removed: "5"
  needs: "4.40"
  cure:
    is: nest
    into: binary_authorization
    to: evaluation_mode
    values: &modes {true: PROJECT_SINGLETON_POLICY_ENFORCE, false: DISABLED}
  advice: Use `evaluation_mode`, in the block `binary_authorization`.
  source: &v5 The provider's upgrade guide for version 5
  example:
    before: |
      resource "google_container_cluster" "main" {
        name                        = "main"
        enable_binary_authorization = true
      }
    after: |
      resource "google_container_cluster" "main" {
        name                = "main"
        deletion_protection = false

        binary_authorization {
          evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE"
        }
      }
  pulumi:
    type: container.Cluster
    example:
      before: |
        gcp.container.Cluster("main", enable_binary_authorization=True)
      after: |
        gcp.container.Cluster(
            "main",
            binary_authorization={"evaluation_mode": "PROJECT_SINGLETON_POLICY_ENFORCE"},
            deletion_protection=False,
        )

cluster-binary-authorization-enabled:
  type: google_container_cluster
  argument: binary_authorization.enabled
  deprecated: "4.40"
  needs: "4.40"
  cure: {is: rename, to: evaluation_mode, values: *modes}
  advice: Use `evaluation_mode`.
  source: &schema The provider's schema
  example:
    before: |
      resource "google_container_cluster" "main" {
        name = "main"

        binary_authorization {
          enabled = true
        }
      }
    after: |
      resource "google_container_cluster" "main" {
        name                = "main"
        deletion_protection = false

        binary_authorization {
          evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE"
        }
      }

node-taints:
  type: [google_container_node_pool, google_container_cluster]
  argument: "**.node_config.taint"
  removed: "5"
  cure: {is: blocks, fields: [key, value, effect]}
  advice: Write a block for each.
  source: *schema
  example:
    before: |
      resource "google_container_node_pool" "gpu" {
        cluster = "main"

        node_config {
          taint = [{ key = "gpu", value = "true", effect = "NO_SCHEDULE" }]
        }
      }
    after: |
      resource "google_container_node_pool" "gpu" {
        cluster = "main"

        node_config {
          taint {
            key    = "gpu"
            value  = "true"
            effect = "NO_SCHEDULE"
          }
        }
      }

secret-automatic-replication:
  type: google_secret_manager_secret
  argument: replication.automatic
  deprecated: "4.84"
  removed: "5"
  needs: "4.84"
  cure: {is: nest, into: auto, exists: flag}
  advice: Use the block `auto`.
  source: *v5
  example:
    before: |
      resource "google_secret_manager_secret" "token" {
        secret_id = "token"

        replication {
          automatic = true
        }
      }
    after: |
      resource "google_secret_manager_secret" "token" {
        secret_id = "token"

        replication {
          auto {}
        }
      }
  pulumi:
    type: secretmanager.Secret
    example:
      before: |
        gcp.secretmanager.Secret("token", secret_id="token", replication={"automatic": True})
      after: |
        gcp.secretmanager.Secret("token", secret_id="token", replication={"auto": {}})

cluster-deletion-protection:
  type: google_container_cluster
  argument: deletion_protection
  changed: "5"
  needs: "5"
  cure: &unprotected {is: default, value: false}
  advice: &protected It is on by default now, and fails any plan that replaces or deletes this.
  source: *v5
  example:
    before: |
      resource "google_container_cluster" "main" {
        name = "main"
      }
    after: |
      resource "google_container_cluster" "main" {
        name                = "main"
        deletion_protection = false
      }
  pulumi:
    type: container.Cluster
    example:
      before: |
        gcp.container.Cluster("main", location="us-central1")
      after: |
        gcp.container.Cluster("main", location="us-central1", deletion_protection=False)

node-pool-management:
  type: google_container_node_pool
  argument: [management.auto_repair, management.auto_upgrade]
  changed: "5"
  cure: {is: default, value: false}
  advice: In a `management` block it was false, and is true now.
  source: *v5
  example:
    before: |
      resource "google_container_node_pool" "workers" {
        cluster = "main"

        management {
          auto_repair = true
        }
      }
    after: |
      resource "google_container_node_pool" "workers" {
        cluster = "main"

        management {
          auto_repair  = true
          auto_upgrade = false
        }
      }
  pulumi:
    type: container.NodePool
    example:
      before: |
        gcp.container.NodePool("workers", cluster="main", management={"auto_repair": True})
      after: |
        gcp.container.NodePool(
            "workers", cluster="main", management={"auto_repair": True, "auto_upgrade": False}
        )

nat-independent-mapping:
  type: google_compute_router_nat
  argument: enable_endpoint_independent_mapping
  changed: "5"
  cure: {is: default, value: true}
  advice: It was true, and a new gateway now has it off.
  source: *v5
  example:
    before: |
      resource "google_compute_router_nat" "out" {
        name                               = "out"
        router                             = "main"
        nat_ip_allocate_option             = "AUTO_ONLY"
        source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
      }
    after: |
      resource "google_compute_router_nat" "out" {
        name                                = "out"
        router                              = "main"
        nat_ip_allocate_option              = "AUTO_ONLY"
        source_subnetwork_ip_ranges_to_nat  = "ALL_SUBNETWORKS_ALL_IP_RANGES"
        enable_endpoint_independent_mapping = true
      }
  pulumi:
    type: compute.RouterNat
    example:
      before: |
        gcp.compute.RouterNat(
            "out",
            router="main",
            nat_ip_allocate_option="AUTO_ONLY",
            source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
        )
      after: |
        gcp.compute.RouterNat(
            "out",
            router="main",
            nat_ip_allocate_option="AUTO_ONLY",
            source_subnetwork_ip_ranges_to_nat="ALL_SUBNETWORKS_ALL_IP_RANGES",
            enable_endpoint_independent_mapping=True,
        )

sink-writer-identity:
  type: google_logging_project_sink
  argument: unique_writer_identity
  changed: "5"
  cure: {is: default, value: false}
  advice: It was false, and with true the sink writes as an account that may have no access.
  source: *v5
  example:
    before: |
      resource "google_logging_project_sink" "audit" {
        name        = "audit"
        destination = "storage.googleapis.com/acme-audit"
      }
    after: |
      resource "google_logging_project_sink" "audit" {
        name                   = "audit"
        destination            = "storage.googleapis.com/acme-audit"
        unique_writer_identity = false
      }
  pulumi:
    type: logging.ProjectSink
    example:
      before: |
        gcp.logging.ProjectSink("audit", destination="storage.googleapis.com/acme-audit")
      after: |
        gcp.logging.ProjectSink(
            "audit",
            destination="storage.googleapis.com/acme-audit",
            unique_writer_identity=False,
        )

security-policy-rate-key:
  type: google_compute_security_policy
  argument: rule.rate_limit_options.enforce_on_key
  unless: {rule.rate_limit_options.enforce_on_key_configs: ["*"]}
  changed: "5"
  cure: {is: default, value: ALL}
  advice: It was `ALL`, and has no default now.
  source: *v5
  example:
    before: |
      resource "google_compute_security_policy" "edge" {
        name = "edge"

        rule {
          action   = "throttle"
          priority = 1

          match {
            expr {
              expression = "true"
            }
          }

          rate_limit_options {
            conform_action = "allow"
            exceed_action  = "deny(429)"

            rate_limit_threshold {
              count        = 100
              interval_sec = 60
            }
          }
        }
      }
    after: |
      resource "google_compute_security_policy" "edge" {
        name = "edge"

        rule {
          action   = "throttle"
          priority = 1

          match {
            expr {
              expression = "true"
            }
          }

          rate_limit_options {
            conform_action = "allow"
            exceed_action  = "deny(429)"
            enforce_on_key = "ALL"

            rate_limit_threshold {
              count        = 100
              interval_sec = 60
            }
          }
        }
      }
  pulumi:
    type: compute.SecurityPolicy
    example:
      before: |
        limit = {
            "conform_action": "allow",
            "exceed_action": "deny(429)",
            "rate_limit_threshold": {"count": 100, "interval_sec": 60},
        }
        rule = {"action": "throttle", "priority": 1, "match": {}, "rate_limit_options": limit}
        gcp.compute.SecurityPolicy("edge", rules=[rule])
      after: |
        limit = {
            "conform_action": "allow",
            "exceed_action": "deny(429)",
            "rate_limit_threshold": {"count": 100, "interval_sec": 60},
            "enforce_on_key": "ALL",
        }
        rule = {"action": "throttle", "priority": 1, "match": {}, "rate_limit_options": limit}
        gcp.compute.SecurityPolicy("edge", rules=[rule])

cluster-networking-mode:
  type: google_container_cluster
  when: {networking_mode: [null], ip_allocation_policy: [null], enable_autopilot: [null, false]}
  changed: "5"
  note: true
  advice: A new cluster is VPC-native now, unless it sets `networking_mode = "ROUTES"`.
  source: *v5
  example:
    before: |
      resource "google_container_cluster" "main" {
        name = "main"
      }
    after: |
      resource "google_container_cluster" "main" {
        name                = "main"
        deletion_protection = false
      }
  pulumi:
    type: container.Cluster
    example:
      before: |
        gcp.container.Cluster("main", location="us-central1")
      after: |
        gcp.container.Cluster("main", location="us-central1", deletion_protection=False)

labels-are-not-authoritative:
  type: [google_storage_bucket, google_project, google_compute_instance, google_bigquery_dataset,
         google_pubsub_topic, google_secret_manager_secret]
  argument: labels
  changed: "5"
  note: true
  advice: >-
    Labels that the code doesn't set are now left alone, and only `effective_labels` has them. The
    first plan shows `terraform_labels` being added.
  source: *v5
  example:
    before: |
      resource "google_pubsub_topic" "events" {
        name   = "events"
        labels = { team = "data" }
      }
  pulumi:
    type: [storage.Bucket, organizations.Project, compute.Instance, bigquery.Dataset, pubsub.Topic,
           secretmanager.Secret]
    example:
      before: |
        gcp.pubsub.Topic("events", labels={"team": "data"})

service-connection-deletion:
  type: google_service_networking_connection
  changed: "5"
  note: true
  advice: >-
    Deleting it used to remove just the peering. Now it deletes the connection, which fails while a
    service still uses that.
  source: *v5
  example:
    before: |
      resource "google_service_networking_connection" "private" {
        network                 = "default"
        service                 = "servicenetworking.googleapis.com"
        reserved_peering_ranges = ["services"]
      }
  pulumi:
    type: servicenetworking.Connection
    example:
      before: |
        gcp.servicenetworking.Connection(
            "private", network="default", service="sql", reserved_peering_ranges=["services"]
        )

# Version 6

sql-server-require-ssl:
  type: google_sql_database_instance
  argument: settings.ip_configuration.require_ssl
  when: &sql_server {database_version: ["SQLSERVER*"]}
  deprecated: "5.42"
  removed: "6"
  needs: "5.20"
  cure:
    is: rename
    to: ssl_mode
    values: {true: ENCRYPTED_ONLY, false: ALLOW_UNENCRYPTED_AND_ENCRYPTED}
  advice: Use `ssl_mode`.
  source: &v6 The provider's upgrade guide for version 6
  example:
    before: |
      resource "google_sql_database_instance" "erp" {
        database_version = "SQLSERVER_2019_STANDARD"

        settings {
          tier = "db-custom-2-3840"

          ip_configuration {
            require_ssl = true
          }
        }
      }
    after: |
      resource "google_sql_database_instance" "erp" {
        database_version = "SQLSERVER_2019_STANDARD"

        settings {
          tier = "db-custom-2-3840"

          ip_configuration {
            ssl_mode = "ENCRYPTED_ONLY"
          }
        }
      }
  pulumi:
    type: sql.DatabaseInstance
    example:
      before: |
        gcp.sql.DatabaseInstance(
            "erp",
            database_version="SQLSERVER_2019_STANDARD",
            settings={"tier": "db-custom-2-3840", "ip_configuration": {"require_ssl": True}},
        )
      after: |
        gcp.sql.DatabaseInstance(
            "erp",
            database_version="SQLSERVER_2019_STANDARD",
            settings={
                "tier": "db-custom-2-3840",
                "ip_configuration": {"ssl_mode": "ENCRYPTED_ONLY"},
            },
        )

sql-require-ssl:
  type: google_sql_database_instance
  argument: settings.ip_configuration.require_ssl
  unless: *sql_server
  deprecated: "5.42"
  removed: "6"
  needs: "5.20"
  cure:
    is: rename
    to: ssl_mode
    values: {true: TRUSTED_CLIENT_CERTIFICATE_REQUIRED, false: ALLOW_UNENCRYPTED_AND_ENCRYPTED}
  unsafe: False also went with `ENCRYPTED_ONLY`, which someone may have set by hand. Check that.
  safe_when: {settings.ip_configuration.require_ssl: [true]}
  advice: Use `ssl_mode`. On SQL Server, true is `ENCRYPTED_ONLY`.
  source: *v6
  example:
    before: |
      resource "google_sql_database_instance" "orders" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            require_ssl = true
          }
        }
      }
    after: |
      resource "google_sql_database_instance" "orders" {
        database_version = "POSTGRES_15"

        settings {
          tier = "db-f1-micro"

          ip_configuration {
            ssl_mode = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
          }
        }
      }
  pulumi:
    type: sql.DatabaseInstance
    example:
      before: |
        gcp.sql.DatabaseInstance(
            "orders",
            database_version="POSTGRES_15",
            settings={"tier": "db-f1-micro", "ip_configuration": {"require_ssl": True}},
        )
      after: |
        gcp.sql.DatabaseInstance(
            "orders",
            database_version="POSTGRES_15",
            settings={
                "tier": "db-f1-micro",
                "ip_configuration": {"ssl_mode": "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"},
            },
        )

project-skip-delete:
  type: google_project
  argument: skip_delete
  deprecated: "5.42"
  removed: "6"
  needs: "5.42"
  cure: {is: rename, to: deletion_policy, values: {true: ABANDON, false: DELETE}}
  advice: Use `deletion_policy`.
  source: *v6
  example:
    before: |
      resource "google_project" "app" {
        name        = "Acme app"
        project_id  = "acme-app"
        skip_delete = true
      }
    after: |
      resource "google_project" "app" {
        name            = "Acme app"
        project_id      = "acme-app"
        deletion_policy = "ABANDON"
      }
  pulumi:
    type: organizations.Project
    example:
      before: |
        gcp.organizations.Project("app", project_id="acme-app", skip_delete=True)
      after: |
        gcp.organizations.Project("app", project_id="acme-app", deletion_policy="ABANDON")

project-deletion-policy:
  type: google_project
  argument: deletion_policy
  changed: "6"
  needs: "5.42"
  cure: {is: default, value: DELETE}
  advice: It is `PREVENT` now, which fails any plan that replaces or deletes the project.
  source: *v6
  example:
    before: |
      resource "google_project" "app" {
        name       = "Acme app"
        project_id = "acme-app"
      }
    after: |
      resource "google_project" "app" {
        name            = "Acme app"
        project_id      = "acme-app"
        deletion_policy = "DELETE"
      }
  pulumi:
    type: organizations.Project
    example:
      before: |
        gcp.organizations.Project("app", project_id="acme-app")
      after: |
        gcp.organizations.Project("app", project_id="acme-app", deletion_policy="DELETE")

deletion-protection-6:
  type: [google_cloud_run_v2_service, google_cloud_run_v2_job, google_folder,
         google_active_directory_domain]
  argument: deletion_protection
  changed: "6"
  needs: "6"
  cure: *unprotected
  advice: *protected
  source: *v6
  example:
    before: |
      resource "google_folder" "teams" {
        display_name = "Teams"
        parent       = "organizations/1"
      }
    after: |
      resource "google_folder" "teams" {
        display_name        = "Teams"
        parent              = "organizations/1"
        deletion_protection = false
      }
  pulumi:
    type: [cloudrunv2.Service, cloudrunv2.Job, organizations.Folder, activedirectory.Domain]
    example:
      before: |
        gcp.organizations.Folder("teams", display_name="Teams", parent="organizations/1")
      after: |
        gcp.organizations.Folder(
            "teams", display_name="Teams", parent="organizations/1", deletion_protection=False
        )

redis-cluster-deletion-protection:
  type: google_redis_cluster
  argument: deletion_protection_enabled
  changed: "6"
  needs: "6"
  cure: *unprotected
  advice: *protected
  source: *v6
  example:
    before: |
      resource "google_redis_cluster" "cache" {
        name        = "cache"
        shard_count = 3

        psc_configs {
          network = "default"
        }
      }
    after: |
      resource "google_redis_cluster" "cache" {
        name                        = "cache"
        shard_count                 = 3
        deletion_protection_enabled = false

        psc_configs {
          network = "default"
        }
      }
  pulumi:
    type: redis.Cluster
    example:
      before: |
        gcp.redis.Cluster("cache", shard_count=3, psc_configs=[{"network": "default"}])
      after: |
        gcp.redis.Cluster(
            "cache",
            shard_count=3,
            psc_configs=[{"network": "default"}],
            deletion_protection_enabled=False,
        )

bucket-zero-age:
  type: google_storage_bucket
  argument: lifecycle_rule.condition.send_age_if_zero
  when: {lifecycle_rule.condition.age: [0]}
  unless: {lifecycle_rule.condition.no_age: ["*"]}
  changed: "6"
  needs: "5.42"
  cure: {is: default, value: true}
  advice: Without it, an age of zero is left out of the rule now.
  source: *v6
  example:
    before: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            age = 0
          }
        }
      }
    after: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            age              = 0
            send_age_if_zero = true
          }
        }
      }
  pulumi:
    type: storage.Bucket
    example:
      before: |
        rule = {"action": {"type": "Delete"}, "condition": {"age": 0}}
        gcp.storage.Bucket("assets", location="US", lifecycle_rules=[rule])
      after: |
        rule = {"action": {"type": "Delete"}, "condition": {"age": 0, "send_age_if_zero": True}}
        gcp.storage.Bucket("assets", location="US", lifecycle_rules=[rule])

bucket-ignored-age:
  type: google_storage_bucket
  argument: [lifecycle_rule.condition.no_age, lifecycle_rule.condition.age]
  when: {lifecycle_rule.condition.no_age: [true], lifecycle_rule.condition.age: ["*"]}
  removed: "6"
  needs: "6"
  cure: {is: drop}
  advice: Beside `no_age`, the age was never sent.
  source: *v6
  example:
    before: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
            age                = 30
            no_age             = true
          }
        }
      }
    after: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
          }
        }
      }

bucket-no-age:
  type: google_storage_bucket
  argument: lifecycle_rule.condition.no_age
  removed: "6"
  needs: "6"
  cure: {is: rename, to: send_age_if_zero, values: {true: null, false: true}}
  advice: An age of zero is sent only with `send_age_if_zero` now.
  source: *v6
  example:
    before: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
            no_age             = true
          }
        }
      }
    after: |
      resource "google_storage_bucket" "assets" {
        name     = "acme-assets"
        location = "US"

        lifecycle_rule {
          action {
            type = "Delete"
          }

          condition {
            num_newer_versions = 3
          }
        }
      }

subnetwork-secondary-ranges:
  type: google_compute_subnetwork
  argument: secondary_ip_range
  removed: "6"
  needs: "5.42"
  cure:
    is: blocks
    fields: [range_name, ip_cidr_range]
    if_empty: {send_secondary_ip_range_if_empty: true}
  advice: Write a block for each.
  source: *v6
  example:
    before: |
      variable "ranges" {
        type    = list(object({ range_name = string, ip_cidr_range = string }))
        default = []
      }

      resource "google_compute_subnetwork" "main" {
        name               = "main"
        network            = "default"
        ip_cidr_range      = "10.0.0.0/24"
        secondary_ip_range = var.ranges
      }
    after: |
      variable "ranges" {
        type    = list(object({ range_name = string, ip_cidr_range = string }))
        default = []
      }

      resource "google_compute_subnetwork" "main" {
        name                             = "main"
        network                          = "default"
        ip_cidr_range                    = "10.0.0.0/24"
        send_secondary_ip_range_if_empty = true

        dynamic "secondary_ip_range" {
          for_each = var.ranges

          content {
            range_name    = secondary_ip_range.value.range_name
            ip_cidr_range = secondary_ip_range.value.ip_cidr_range
          }
        }
      }

instance-accelerators:
  type: google_compute_instance
  argument: guest_accelerator
  removed: "6"
  cure: {is: blocks, fields: [type, count]}
  advice: Write a block for each. To have none attached, give one with a `count` of 0.
  source: *v6
  example:
    before: |
      resource "google_compute_instance" "trainer" {
        name              = "trainer"
        machine_type      = "n1-standard-4"
        guest_accelerator = [{ type = "nvidia-tesla-t4", count = 1 }]

        boot_disk {
          source = "trainer"
        }

        network_interface {
          network = "default"
        }
      }
    after: |
      resource "google_compute_instance" "trainer" {
        name         = "trainer"
        machine_type = "n1-standard-4"

        guest_accelerator {
          type  = "nvidia-tesla-t4"
          count = 1
        }

        boot_disk {
          source = "trainer"
        }

        network_interface {
          network = "default"
        }
      }

backend-iap-enabled:
  type: [google_compute_backend_service, google_compute_region_backend_service]
  argument: iap.enabled
  removed: "6"
  needs: "6"
  cure: {is: default, value: true}
  advice: An `iap` block used to turn it on by itself.
  source: *v6
  example:
    before: |
      resource "google_compute_backend_service" "admin" {
        name = "admin"

        iap {
          oauth2_client_id     = "client"
          oauth2_client_secret = "not-a-secret"
        }
      }
    after: |
      resource "google_compute_backend_service" "admin" {
        name = "admin"

        iap {
          oauth2_client_id     = "client"
          oauth2_client_secret = "not-a-secret"
          enabled              = true
        }
      }
  pulumi:
    type: [compute.BackendService, compute.RegionBackendService]
    removed: "8"
    example:
      before: |
        gcp.compute.BackendService("admin", iap={"oauth2_client_id": "a", "oauth2_client_secret": "b"})
      after: |
        gcp.compute.BackendService(
            "admin", iap={"oauth2_client_id": "a", "oauth2_client_secret": "b", "enabled": True}
        )

region-backend-defaults:
  type: google_compute_region_backend_service
  changed: "6"
  cure:
  - {is: default, argument: connection_draining_timeout_sec, value: 0}
  - {is: default, argument: backend.balancing_mode, value: CONNECTION}
  advice: They were 0 and `CONNECTION`, and are 300 and `UTILIZATION` now.
  source: *v6
  example:
    before: |
      resource "google_compute_region_backend_service" "internal" {
        name = "internal"

        backend {
          group = "projects/acme/zones/us-central1-a/instanceGroups/web"
        }
      }
    after: |
      resource "google_compute_region_backend_service" "internal" {
        name                            = "internal"
        connection_draining_timeout_sec = 0

        backend {
          group          = "projects/acme/zones/us-central1-a/instanceGroups/web"
          balancing_mode = "CONNECTION"
        }
      }
  pulumi:
    type: compute.RegionBackendService
    example:
      before: |
        gcp.compute.RegionBackendService("internal", backends=[{"group": "web"}])
      after: |
        gcp.compute.RegionBackendService(
            "internal",
            backends=[{"group": "web", "balancing_mode": "CONNECTION"}],
            connection_draining_timeout_sec=0,
        )

outlier-detection-defaults:
  type: [google_compute_backend_service, google_compute_region_backend_service]
  changed: "6"
  cure:
  - {is: default, value: 5, argument: [outlier_detection.consecutive_errors,
     outlier_detection.consecutive_gateway_failure, outlier_detection.success_rate_minimum_hosts]}
  - {is: default, value: 100, argument: [outlier_detection.enforcing_consecutive_errors,
     outlier_detection.enforcing_success_rate, outlier_detection.success_rate_request_volume]}
  - {is: default, value: 0, argument: outlier_detection.enforcing_consecutive_gateway_failure}
  - {is: default, value: 10, argument: outlier_detection.max_ejection_percent}
  - {is: default, value: 1900, argument: outlier_detection.success_rate_stdev_factor}
  advice: The provider no longer sends its own values for what `outlier_detection` leaves out.
  source: The provider's source, at 5.45.0 and 6.0.0
  example:
    before: |
      resource "google_compute_backend_service" "web" {
        name = "web"

        outlier_detection {
          consecutive_errors = 2
        }
      }
    after: |
      resource "google_compute_backend_service" "web" {
        name = "web"

        outlier_detection {
          consecutive_errors                    = 2
          consecutive_gateway_failure           = 5
          success_rate_minimum_hosts            = 5
          enforcing_consecutive_errors          = 100
          enforcing_success_rate                = 100
          success_rate_request_volume           = 100
          enforcing_consecutive_gateway_failure = 0
          max_ejection_percent                  = 10
          success_rate_stdev_factor             = 1900
        }
      }
  pulumi:
    type: [compute.BackendService, compute.RegionBackendService]
    example:
      before: |
        gcp.compute.BackendService("web", outlier_detection={"consecutive_errors": 2})
      after: |
        gcp.compute.BackendService(
            "web",
            outlier_detection={
                "consecutive_errors": 2,
                "consecutive_gateway_failure": 5,
                "success_rate_minimum_hosts": 5,
                "enforcing_consecutive_errors": 100,
                "enforcing_success_rate": 100,
                "success_rate_request_volume": 100,
                "enforcing_consecutive_gateway_failure": 0,
                "max_ejection_percent": 10,
                "success_rate_stdev_factor": 1900,
            },
        )

connector-min-throughput:
  type: google_vpc_access_connector
  argument: min_throughput
  when: {min_instances: ["*"]}
  removed: "6"
  needs: "6"
  cure: {is: drop}
  advice: It conflicts with `min_instances`, which always won.
  source: *v6
  example:
    before: |
      resource "google_vpc_access_connector" "main" {
        name           = "main"
        network        = "default"
        ip_cidr_range  = "10.8.0.0/28"
        min_instances  = 2
        min_throughput = 200
      }
    after: |
      resource "google_vpc_access_connector" "main" {
        name          = "main"
        network       = "default"
        ip_cidr_range = "10.8.0.0/28"
        min_instances = 2
      }
  pulumi:
    type: vpcaccess.Connector
    removed: "8"
    example:
      before: |
        gcp.vpcaccess.Connector("main", min_instances=2, min_throughput=200)
      after: |
        gcp.vpcaccess.Connector("main", min_instances=2)

connector-max-throughput:
  type: google_vpc_access_connector
  argument: max_throughput
  when: {max_instances: ["*"]}
  removed: "6"
  needs: "6"
  cure: {is: drop}
  advice: It conflicts with `max_instances`, which always won.
  source: *v6
  example:
    before: |
      resource "google_vpc_access_connector" "main" {
        name           = "main"
        network        = "default"
        ip_cidr_range  = "10.8.0.0/28"
        max_instances  = 3
        max_throughput = 300
      }
    after: |
      resource "google_vpc_access_connector" "main" {
        name          = "main"
        network       = "default"
        ip_cidr_range = "10.8.0.0/28"
        max_instances = 3
      }
  pulumi:
    type: vpcaccess.Connector
    removed: "8"
    example:
      before: |
        gcp.vpcaccess.Connector("main", max_instances=3, max_throughput=300)
      after: |
        gcp.vpcaccess.Connector("main", max_instances=3)

alloydb-network:
  type: google_alloydb_cluster
  argument: network
  deprecated: "4.84"
  removed: "6"
  needs: "4.84"
  cure: {is: nest, into: network_config}
  advice: Put it in the block `network_config`.
  source: *v6
  example:
    before: |
      resource "google_alloydb_cluster" "main" {
        cluster_id = "main"
        location   = "us-central1"
        network    = "projects/acme/global/networks/default"
      }
    after: |
      resource "google_alloydb_cluster" "main" {
        cluster_id          = "main"
        location            = "us-central1"
        deletion_protection = false

        network_config {
          network = "projects/acme/global/networks/default"
        }
      }

table-resource-tags:
  type: google_bigquery_table
  argument: allow_resource_tags_on_deletion
  deprecated: "5.42"
  removed: "6"
  needs: "6"
  cure: {is: drop}
  advice: It is always on now.
  source: *v6
  example:
    before: |
      resource "google_bigquery_table" "events" {
        dataset_id                      = "analytics"
        table_id                        = "events"
        allow_resource_tags_on_deletion = true
      }
    after: |
      resource "google_bigquery_table" "events" {
        dataset_id = "analytics"
        table_id   = "events"
      }

attribution-label:
  type: provider.google
  changed: "6"
  note: true
  advice: >-
    Each new resource now gets the label `goog-terraform-provisioned`, unless the provider sets
    `add_terraform_attribution_label = false`.
  source: *v6
  example:
    before: |
      provider "google" {
        project = "acme-app"
      }

# Version 7

service-disable-on-destroy:
  type: google_project_service
  argument: disable_on_destroy
  changed: "7"
  cure: {is: default, value: true}
  advice: Deleting the resource used to disable the API, and now leaves it on.
  source: &v7 The provider's upgrade guide for version 7
  example:
    before: |
      resource "google_project_service" "run" {
        service = "run.googleapis.com"
      }
    after: |
      resource "google_project_service" "run" {
        service            = "run.googleapis.com"
        disable_on_destroy = true
      }
  pulumi:
    type: projects.Service
    example:
      before: |
        gcp.projects.Service("run", service="run.googleapis.com")
      after: |
        gcp.projects.Service("run", service="run.googleapis.com", disable_on_destroy=True)

alloydb-deletion-protection:
  type: google_alloydb_cluster
  argument: deletion_protection
  changed: "7"
  needs: "7"
  cure: *unprotected
  advice: *protected
  source: *v7
  example:
    before: |
      resource "google_alloydb_cluster" "main" {
        cluster_id = "main"
        location   = "us-central1"
      }
    after: |
      resource "google_alloydb_cluster" "main" {
        cluster_id          = "main"
        location            = "us-central1"
        deletion_protection = false
      }
  pulumi:
    type: alloydb.Cluster
    example:
      before: |
        gcp.alloydb.Cluster("main", cluster_id="main", location="us-central1")
      after: |
        gcp.alloydb.Cluster(
            "main", cluster_id="main", location="us-central1", deletion_protection=False
        )

registry-public-repository:
  type: google_artifact_registry_repository
  changed: "7"
  unless: {"remote_repository_config.*.custom_repository": ["*"]}
  cure:
  - {is: default, value: DOCKER_HUB,
     argument: remote_repository_config.docker_repository.public_repository}
  - {is: default, value: MAVEN_CENTRAL,
     argument: remote_repository_config.maven_repository.public_repository}
  - {is: default, value: NPMJS, argument: remote_repository_config.npm_repository.public_repository}
  - {is: default, value: PYPI, argument: remote_repository_config.python_repository.public_repository}
  advice: It has none now, and losing it replaces the repository.
  source: *v7
  example:
    before: |
      resource "google_artifact_registry_repository" "hub" {
        repository_id = "hub"
        format        = "DOCKER"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          docker_repository {}
        }
      }
    after: |
      resource "google_artifact_registry_repository" "hub" {
        repository_id = "hub"
        format        = "DOCKER"
        mode          = "REMOTE_REPOSITORY"

        remote_repository_config {
          docker_repository {
            public_repository = "DOCKER_HUB"
          }
        }
      }
  pulumi:
    type: artifactregistry.Repository
    example:
      before: |
        gcp.artifactregistry.Repository(
            "hub",
            repository_id="hub",
            format="DOCKER",
            remote_repository_config={"docker_repository": {}},
        )
      after: |
        gcp.artifactregistry.Repository(
            "hub",
            repository_id="hub",
            format="DOCKER",
            remote_repository_config={"docker_repository": {"public_repository": "DOCKER_HUB"}},
        )

source-manager-deletion-policy:
  type: [google_secure_source_manager_instance, google_secure_source_manager_repository]
  argument: deletion_policy
  changed: "7"
  needs: "6.46"
  cure: {is: default, value: DELETE}
  advice: It is `PREVENT` now, which fails any plan that replaces or deletes it.
  source: *v7
  example:
    before: |
      resource "google_secure_source_manager_instance" "code" {
        instance_id = "code"
        location    = "us-central1"
      }
    after: |
      resource "google_secure_source_manager_instance" "code" {
        instance_id     = "code"
        location        = "us-central1"
        deletion_policy = "DELETE"
      }
  pulumi:
    type: [securesourcemanager.Instance, securesourcemanager.Repository]
    example:
      before: |
        gcp.securesourcemanager.Instance("code", instance_id="code", location="us-central1")
      after: |
        gcp.securesourcemanager.Instance(
            "code", instance_id="code", location="us-central1", deletion_policy="DELETE"
        )

notification-topic:
  type: google_storage_notification
  argument: topic
  when: {topic: ["//pubsub.googleapis.com/*"]}
  removed: "7"
  cure: {is: advise, of: setting}
  advice: Write it as `projects/PROJECT/topics/TOPIC`.
  source: *v7
  example:
    before: |
      resource "google_storage_notification" "uploads" {
        bucket         = "acme-assets"
        payload_format = "JSON_API_V1"
        topic          = "//pubsub.googleapis.com/projects/acme/topics/uploads"
      }

bigtable-iam-instance:
  type: [google_bigtable_table_iam_member, google_bigtable_table_iam_binding,
         google_bigtable_table_iam_policy, data.google_bigtable_table_iam_policy]
  argument: instance
  removed: "7"
  needs: "6.49"
  cure: {is: rename, to: instance_name}
  advice: Use `instance_name`.
  source: *v7
  example:
    before: |
      resource "google_bigtable_table_iam_member" "reader" {
        instance = "main"
        table    = "events"
        role     = "roles/bigtable.reader"
        member   = "group:data@example.com"
      }
    after: |
      resource "google_bigtable_table_iam_member" "reader" {
        instance_name = "main"
        table         = "events"
        role          = "roles/bigtable.reader"
        member        = "group:data@example.com"
      }
  pulumi:
    type: [bigtable.TableIamMember, bigtable.TableIamBinding, bigtable.TableIamPolicy]
    example:
      before: |
        gcp.bigtable.TableIamMember("reader", instance="main", table="t", role="r", member="m")
      after: |
        gcp.bigtable.TableIamMember(
            "reader", instance_name="main", table="t", role="r", member="m"
        )

# Deprecated

table-partition-filter:
  type: google_bigquery_table
  argument: time_partitioning.require_partition_filter
  deprecated: "5.20"
  needs: "5.20"
  cure: {is: flatten}
  advice: Set it on the table itself.
  source: *schema
  example:
    before: |
      resource "google_bigquery_table" "events" {
        dataset_id = "analytics"
        table_id   = "events"

        time_partitioning {
          type                     = "DAY"
          require_partition_filter = true
        }
      }
    after: |
      resource "google_bigquery_table" "events" {
        dataset_id               = "analytics"
        table_id                 = "events"
        require_partition_filter = true

        time_partitioning {
          type = "DAY"
        }
      }

certificate-pem:
  type: google_certificate_manager_certificate
  argument: [self_managed.certificate_pem, self_managed.private_key_pem]
  deprecated: "4.40"
  needs: "4.40"
  cure: {is: rename, to: {certificate_pem: pem_certificate, private_key_pem: pem_private_key}}
  unsafe: The provider may plan to replace the certificate. Check the plan.
  advice: Use `pem_certificate` and `pem_private_key`.
  source: *schema
  example:
    before: |
      resource "google_certificate_manager_certificate" "site" {
        name = "site"

        self_managed {
          certificate_pem = "certificate"
          private_key_pem = "key"
        }
      }
    after: |
      resource "google_certificate_manager_certificate" "site" {
        name = "site"

        self_managed {
          pem_certificate = "certificate"
          pem_private_key = "key"
        }
      }

firewall-logging:
  type: google_compute_firewall
  argument: enable_logging
  deprecated: "4"
  cure: {is: nest, into: log_config, exists: flag, adding: {metadata: INCLUDE_ALL_METADATA}}
  advice: Use the block `log_config`.
  source: *schema
  example:
    before: |
      resource "google_compute_firewall" "ssh" {
        name           = "ssh"
        network        = "default"
        source_ranges  = ["10.0.0.0/8"]
        enable_logging = true

        allow {
          protocol = "tcp"
        }
      }
    after: |
      resource "google_compute_firewall" "ssh" {
        name          = "ssh"
        network       = "default"
        source_ranges = ["10.0.0.0/8"]

        allow {
          protocol = "tcp"
        }

        log_config {
          metadata = "INCLUDE_ALL_METADATA"
        }
      }

filestore-zone:
  type: google_filestore_instance
  argument: zone
  deprecated: "4.40"
  needs: "4.40"
  cure: {is: rename, to: location}
  unsafe: A state that has no `location` yet may plan to replace the instance. Check the plan.
  advice: Use `location`.
  source: *schema
  example:
    before: |
      resource "google_filestore_instance" "shared" {
        name = "shared"
        zone = "us-central1-a"
        tier = "BASIC_HDD"

        file_shares {
          name        = "home"
          capacity_gb = 1024
        }

        networks {
          network = "default"
          modes   = ["MODE_IPV4"]
        }
      }
    after: |
      resource "google_filestore_instance" "shared" {
        name     = "shared"
        location = "us-central1-a"
        tier     = "BASIC_HDD"

        file_shares {
          name        = "home"
          capacity_gb = 1024
        }

        networks {
          network = "default"
          modes   = ["MODE_IPV4"]
        }
      }

network-numeric-id:
  type: google_compute_network
  argument: numeric_id
  deprecated: "6.25"
  needs: "6.25"
  cure: {is: rename, to: network_id}
  advice: Read `network_id`.
  source: *schema
  example:
    before: |
      resource "google_compute_network" "main" {
        name = "main"
      }

      output "network" {
        value = google_compute_network.main.numeric_id
      }
    after: |
      resource "google_compute_network" "main" {
        name = "main"
      }

      output "network" {
        value = google_compute_network.main.network_id
      }
