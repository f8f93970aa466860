import { s3 } from "@pulumi/aws";

const role = "arn:aws:iam::123456789012:role/replication";

const vault = new s3.Bucket("vault", {
  objectLockEnabled: true,
});

new s3.BucketPolicy(
  "vault-policy",
  { bucket: vault.id, policy: JSON.stringify({ Version: "2012-10-17", Statement: [] }) },
  { parent: vault },
);

const vaultVersioning = new s3.BucketVersioning(
  "vault-versioning",
  { bucket: vault.id, versioningConfiguration: { status: "Enabled" } },
  { parent: vault },
);

new s3.BucketServerSideEncryptionConfiguration(
  "vault-encryption",
  {
    bucket: vault.id,
    rules: [
      {
        bucketKeyEnabled: true, // Saves most KMS calls.
        applyServerSideEncryptionByDefault: {
          sseAlgorithm: "aws:kms",
          kmsMasterKeyId: "alias/vault",
        },
      },
    ],
  },
  { parent: vault },
);

new s3.BucketLogging(
  "vault-logging",
  { bucket: vault.id, targetBucket: "acme-logs", targetPrefix: "" },
  { parent: vault },
);

new s3.BucketLifecycleConfiguration(
  "vault-lifecycle",
  {
    bucket: vault.id,
    rules: [
      // Scratch files.
      {
        id: "rule-2",
        status: "Enabled",
        filter: { prefix: "tmp/" },
        abortIncompleteMultipartUpload: { daysAfterInitiation: 7 },
        expiration: { date: "2031-01-01T00:00:00Z" },
      },
      {
        id: "rule-1",
        status: "Disabled",
        filter: { and: { prefix: "old/", tags: { Tier: "cold" } } },
        transitions: [{ days: 30, storageClass: "STANDARD_IA" }],
        noncurrentVersionTransitions: [{ noncurrentDays: 40, storageClass: "ONEZONE_IA" }],
        noncurrentVersionExpiration: { noncurrentDays: 90 },
      },
    ],
  },
  { parent: vault, dependsOn: [vaultVersioning] },
);

new s3.BucketCorsConfiguration(
  "vault-cors",
  {
    bucket: vault.id,
    corsRules: [{ allowedMethods: ["GET"], allowedOrigins: ["*"], maxAgeSeconds: 60 }],
  },
  { parent: vault },
);

new s3.BucketWebsiteConfiguration(
  "vault-website",
  {
    bucket: vault.id,
    routingRuleDetails: JSON.stringify([{ Redirect: { HostName: "example.com" } }]),
    indexDocument: { suffix: "index.html" },
    errorDocument: { key: "404.html" },
  },
  { parent: vault },
);

new s3.BucketReplicationConfig(
  "vault-replication",
  {
    bucket: vault.id,
    role,
    rules: [
      {
        id: "all",
        status: "Enabled",
        priority: 1,
        filter: { and: { prefix: "docs/", tags: { Copy: "yes" } } },
        deleteMarkerReplication: { status: "Disabled" },
        sourceSelectionCriteria: { sseKmsEncryptedObjects: { status: "Enabled" } },
        destination: {
          bucket: "arn:aws:s3:::acme-copy",
          account: "210987654321",
          accessControlTranslation: { owner: "Destination" },
          encryptionConfiguration: { replicaKmsKeyId: "alias/copy" },
          replicationTime: { status: "Enabled", time: { minutes: 15 } },
          metrics: { status: "Enabled", eventThreshold: { minutes: 15 } },
        },
      },
    ],
  },
  { parent: vault, dependsOn: [vaultVersioning] },
);

new s3.BucketObjectLockConfiguration(
  "vault-object-lock",
  { bucket: vault.id, rule: { defaultRetention: { mode: "GOVERNANCE", days: 30 } } },
  { parent: vault, dependsOn: [vaultVersioning] },
);

new s3.BucketAccelerateConfiguration(
  "vault-acceleration",
  { bucket: vault.id, status: "Enabled" },
  { parent: vault },
);

new s3.BucketRequestPaymentConfiguration(
  "vault-request-payer",
  { bucket: vault.id, payer: "Requester" },
  { parent: vault },
);

const vaultOwnershipControls = new s3.BucketOwnershipControls("vault", {
  bucket: vault.id,
  rule: { objectOwnership: "ObjectWriter" },
});

new s3.BucketAcl(
  "vault-acl",
  { bucket: vault.id, acl: s3.CannedAcl.LogDeliveryWrite },
  { parent: vault, dependsOn: [vaultOwnershipControls] },
);

const shared = new s3.Bucket("shared");

new s3.BucketAcl(
  "shared-acl",
  {
    bucket: shared.id,
    accessControlPolicy: {
      grants: [
        { grantee: { id: "c0ffee", type: "CanonicalUser" }, permission: "READ" },
        { grantee: { id: "c0ffee", type: "CanonicalUser" }, permission: "READ_ACP" },
      ],
      owner: { id: s3.getCanonicalUserId().then((found) => found.id) },
    },
  },
  { parent: shared },
);

export const sharedId = shared.id;
