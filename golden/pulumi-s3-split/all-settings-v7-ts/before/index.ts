import { s3 } from "@pulumi/aws";

const role = "arn:aws:iam::123456789012:role/replication";

const vault = new s3.Bucket("vault", {
  policy: JSON.stringify({ Version: "2012-10-17", Statement: [] }),
  versioning: { enabled: true },
  serverSideEncryptionConfiguration: {
    rule: {
      applyServerSideEncryptionByDefault: {
        sseAlgorithm: "aws:kms",
        kmsMasterKeyId: "alias/vault",
      },
      bucketKeyEnabled: true, // Saves most KMS calls.
    },
  },
  logging: { targetBucket: "acme-logs" },
  lifecycleRules: [
    // Scratch files.
    {
      enabled: true,
      prefix: "tmp/",
      abortIncompleteMultipartUploadDays: 7,
      expiration: { date: "2031-01-01" },
    },
    {
      id: "rule-1",
      enabled: false,
      prefix: "old/",
      tags: { Tier: "cold" },
      transitions: [{ days: 30, storageClass: "STANDARD_IA" }],
      noncurrentVersionTransitions: [{ days: 40, storageClass: "ONEZONE_IA" }],
      noncurrentVersionExpiration: { days: 90 },
    },
  ],
  corsRules: [{ allowedMethods: ["GET"], allowedOrigins: ["*"], maxAgeSeconds: 60 }],
  website: {
    indexDocument: "index.html",
    errorDocument: "404.html",
    routingRules: JSON.stringify([{ Redirect: { HostName: "example.com" } }]),
  },
  replicationConfiguration: {
    role,
    rules: [
      {
        id: "all",
        status: "Enabled",
        priority: 1,
        filter: { prefix: "docs/", tags: { Copy: "yes" } },
        sourceSelectionCriteria: { sseKmsEncryptedObjects: { enabled: true } },
        destination: {
          bucket: "arn:aws:s3:::acme-copy",
          accountId: "210987654321",
          replicaKmsKeyId: "alias/copy",
          accessControlTranslation: { owner: "Destination" },
          metrics: { minutes: 15 },
          replicationTime: { status: "Enabled" },
        },
      },
    ],
  },
  objectLockConfiguration: {
    objectLockEnabled: "Enabled",
    rule: { defaultRetention: { mode: "GOVERNANCE", days: 30 } },
  },
  accelerationStatus: "Enabled",
  requestPayer: "Requester",
  acl: s3.CannedAcl.LogDeliveryWrite,
});
new s3.BucketOwnershipControls("vault", {
  bucket: vault.id,
  rule: { objectOwnership: "ObjectWriter" },
});

const shared = new s3.Bucket("shared", {
  grants: [{ id: "c0ffee", type: "CanonicalUser", permissions: ["READ", "READ_ACP"] }],
});

export const sharedId = shared.id;
