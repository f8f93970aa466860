# How each inline setting becomes its resource, so that S3 is sent the same request.
# ../shapes.py describes the vocabulary.
acl: {exists: {has: {acl: value}}, body: [{is: field, name: acl}]}
policy: {exists: {has: {policy: text}}, body: [{is: field, name: policy}]}
acceleration_status:
  exists: {has: {acceleration_status: value}}
  body: [{is: field, name: status, source: acceleration_status}]
request_payer:
  exists: {has: {request_payer: value}}
  body: [{is: field, name: payer, source: request_payer}]

grant:
  exists: {has: {grant: block}}
  body:
  - {is: group, name: access_control_policy, body: [
      {is: each, name: grant, many: true, source_many: true, once_per: permissions, body: [
        {is: group, name: grantee, body: [
          {is: field, name: id}, {is: field, name: type}, {is: field, name: uri}]},
        {is: field, name: permission, source: permissions}]},
      {is: group, name: owner, body: [{is: field, name: id, source: null, supplied: owner_id}]}]}

# Off is no resource: "Suspended" would change a bucket that was never versioned, and "Disabled"
# is refused for one that was.
versioning:
  exists: {has: {versioning.enabled: flag}}
  read_elsewhere: [enabled]
  body:
  - {is: each, name: versioning_configuration, source: versioning, body: [
      {is: field, name: status, source: null, default: Enabled},
      {is: field, name: mfa_delete, convert: enabled_or_null},
      {is: hazard, when: {has: {mfa_delete: flag}},
       reason: "S3 takes versioning with MFA delete only along with a code from the root user's
         device. Import the new resource, or set its `mfa`."}]}

server_side_encryption_configuration:
  exists: {has: {server_side_encryption_configuration: block}}
  body:
  - {is: inside, source: server_side_encryption_configuration, body: [
      {is: each, name: rule, many: true, body: [
        {is: field, name: bucket_key_enabled},
        {is: each, name: apply_server_side_encryption_by_default, body: [
          {is: field, name: sse_algorithm}, {is: field, name: kms_master_key_id}]}]}]}

logging:
  exists: {has: {logging: block}}
  body:
  - {is: inside, source: logging, body: [
      {is: field, name: target_bucket}, {is: field, name: target_prefix, default: ""}]}

lifecycle_rule:
  exists: {has: {lifecycle_rule: block}}
  body:
  - {is: each, name: rule, source: lifecycle_rule, many: true, source_many: true, body: [
      {is: field, name: id, supplied: rule_id},
      &status {is: field, name: status, source: enabled, convert: enabled_or_disabled},
      {is: group, name: filter, body: &filter [
        {is: field, name: prefix, when: {lacks: {tags: map}}},
        {is: group, name: and, pulumi_name: and_, when: {has: {tags: map}}, body: [
          {is: field, name: prefix}, {is: field, name: tags}]}]},
      {is: group, name: abort_incomplete_multipart_upload,
       when: {has: {abort_incomplete_multipart_upload_days: number}}, body: [
        {is: field, name: days_after_initiation, source: abort_incomplete_multipart_upload_days}]},
      # The bucket sends only the first of date, days and the delete marker; the resource sends all.
      {is: each, name: transition, many: true, source_many: true, body: [
        &date {is: field, name: date, convert: midnight, when: {has: {date: value}}},
        {is: field, name: days, default: 0, when: {lacks: {date: value}}},
        {is: field, name: storage_class}]},
      {is: each, name: expiration, needs: [date, days, expired_object_delete_marker], body: [
        *date,
        {is: field, name: days, when: {lacks: {date: value}},
         zero_yields_to: expired_object_delete_marker},  # the provider warns of both
        {is: field, name: expired_object_delete_marker, when: {lacks: {date: value, days: number}}}]},
      {is: each, name: noncurrent_version_transition, many: true, source_many: true, body: [
        {is: field, name: noncurrent_days, source: days, default: 0},
        {is: field, name: storage_class}]},
      {is: each, name: noncurrent_version_expiration, needs: [days], body: [
        {is: field, name: noncurrent_days, source: days}]},
      {is: hazard, declines: true,
       when: {lacks: {
         abort_incomplete_multipart_upload_days: number, expiration: block, transition: block,
         noncurrent_version_expiration: block, noncurrent_version_transition: block}},
       reason: "A lifecycle rule may have no action, which the bucket pads and the standalone
         resource doesn't. Give the rule an action or delete it."}]}

cors_rule:
  exists: {has: {cors_rule: block}}
  body:
  - {is: each, name: cors_rule, many: true, source_many: true, body: [
      {is: field, name: allowed_headers}, {is: field, name: allowed_methods},
      {is: field, name: allowed_origins}, {is: field, name: expose_headers},
      {is: field, name: max_age_seconds}]}

website:
  exists: {has: {website: block}}
  body:
  - {is: inside, source: website, body: [
      {is: field, name: routing_rules, pulumi_name: routing_rule_details},
      # A website has either an index or a redirect.
      {is: group, name: index_document, when: {lacks: {redirect_all_requests_to: text}}, body: [
        {is: field, name: suffix, source: index_document}]},
      {is: group, name: error_document, when: {has: {error_document: text}}, body: [
        {is: field, name: key, source: error_document}]},
      {is: group, name: redirect_all_requests_to, when: {has: {redirect_all_requests_to: text}},
       body: [
        {is: field, name: host_name, source: redirect_all_requests_to, convert: url_host},
        {is: field, name: protocol, source: redirect_all_requests_to, convert: url_protocol}]}]}

# A filter selects the second version of S3's replication schema. The bucket sends the priority and
# the delete marker status only in that one, and the rule's own prefix only in the first.
replication_configuration:
  exists: {has: {replication_configuration: block}}
  body:
  - {is: inside, source: replication_configuration, body: [
      {is: field, name: role},
      {is: each, name: rule, source: rules, many: true, source_many: true, body: [
        {is: field, name: id}, {is: field, name: status},
        {is: field, name: priority, when: {has: {filter: block}}},
        {is: field, name: prefix, when: {lacks: {filter: block}}},
        {is: each, name: filter, body: *filter},
        {is: group, name: delete_marker_replication, when: {has: {filter: block}}, body: [
          {is: field, name: status, source: delete_marker_replication_status, default: Disabled}]},
        {is: each, name: source_selection_criteria, body: [
          {is: each, name: sse_kms_encrypted_objects, body: [*status]}]},
        {is: each, name: destination, body: [
          {is: field, name: bucket}, {is: field, name: storage_class},
          {is: field, name: account, source: account_id},
          {is: each, name: access_control_translation, body: [{is: field, name: owner}]},
          {is: group, name: encryption_configuration, when: {has: {replica_kms_key_id: text}},
           body: [{is: field, name: replica_kms_key_id}]},
          {is: each, name: replication_time, body: [
            &enabled {is: field, name: status, default: Enabled},
            {is: group, name: time, body: &minutes [{is: field, name: minutes, default: 15}]}]},
          {is: each, name: metrics, body: [
            *enabled, {is: group, name: event_threshold, body: *minutes}]}]}]}]}

# Only the default retention moves. Whether the bucket has object lock at all is fixed when it is
# created, so the block's `object_lock_enabled = "Enabled"` becomes the bucket's own flag.
object_lock_configuration:
  exists: {has: {object_lock_configuration.rule: block}}
  read_elsewhere: [object_lock_enabled]
  body:
  - {is: inside, source: object_lock_configuration, body: [
      {is: each, name: rule, body: [
        {is: each, name: default_retention, body: [
          {is: field, name: mode}, {is: field, name: days}, {is: field, name: years}]}]}]}
