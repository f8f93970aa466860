import * as s3 from '@pulumi/aws/s3';

const ROLE = 'arn:aws:iam::123456789012:role/replication';

const vault = new s3.BucketV2('vault', {
    objectLockEnabled: true,
});

new s3.BucketPolicy('vault-policy', {
    bucket: vault.id,
    policy: JSON.stringify({ Version: '2012-10-17', Statement: [] }),
}, { parent: vault });

const vaultVersioning = new s3.BucketVersioningV2('vault-versioning', {
    bucket: vault.id,
    versioningConfiguration: { status: 'Enabled' },
}, { parent: vault });

new s3.BucketServerSideEncryptionConfigurationV2('vault-encryption', {
    bucket: vault.id,
    rules: [{
        bucketKeyEnabled: true, // Saves most KMS calls.
        applyServerSideEncryptionByDefault: {
            sseAlgorithm: 'aws:kms',
            kmsMasterKeyId: 'alias/vault',
        },
    }],
}, { parent: vault });

new s3.BucketLoggingV2('vault-logging', {
    bucket: vault.id,
    targetBucket: 'acme-logs',
    targetPrefix: '',
}, { parent: vault });

new s3.BucketLifecycleConfigurationV2('vault-lifecycle', {
    bucket: vault.id,
    rules: [
        // Scratch files.
        {
            id: 'rule-2',
            status: 'Enabled',
            filter: { prefix: 'tmp/' },
            abortIncompleteMultipartUpload: { daysAfterInitiation: 7 },
            expiration: { date: '2031-01-01T00:00:00Z' },
        },
        {
            id: 'rule-1',
            status: 'Disabled',
            filter: { and: { prefix: 'old/', tags: { Tier: 'cold' } } },
            transitions: [{ days: 30, storageClass: 'STANDARD_IA' }],
            noncurrentVersionTransitions: [{ noncurrentDays: 40, storageClass: 'ONEZONE_IA' }],
            noncurrentVersionExpiration: { noncurrentDays: 90 },
        },
    ],
}, { parent: vault, dependsOn: [vaultVersioning] });

new s3.BucketCorsConfigurationV2('vault-cors', {
    bucket: vault.id,
    corsRules: [{ allowedMethods: ['GET'], allowedOrigins: ['*'], maxAgeSeconds: 60 }],
}, { parent: vault });

new s3.BucketWebsiteConfigurationV2('vault-website', {
    bucket: vault.id,
    routingRuleDetails: JSON.stringify([{ Redirect: { HostName: 'example.com' } }]),
    indexDocument: { suffix: 'index.html' },
    errorDocument: { key: '404.html' },
}, { parent: vault });

new s3.BucketReplicationConfig('vault-replication', {
    bucket: vault.id,
    role: ROLE,
    rules: [{
        id: 'all',
        status: 'Enabled',
        priority: 1,
        filter: { and: { prefix: 'docs/', tags: { Copy: 'yes' } } },
        deleteMarkerReplication: { status: 'Disabled' },
        sourceSelectionCriteria: { sseKmsEncryptedObjects: { status: 'Enabled' } },
        destination: {
            bucket: 'arn:aws:s3:::acme-copy',
            account: '210987654321',
            accessControlTranslation: { owner: 'Destination' },
            encryptionConfiguration: { replicaKmsKeyId: 'alias/copy' },
            replicationTime: { status: 'Enabled', time: { minutes: 15 } },
            metrics: { status: 'Enabled', eventThreshold: { minutes: 15 } },
        },
    }],
}, { parent: vault, dependsOn: [vaultVersioning] });

new s3.BucketObjectLockConfigurationV2('vault-object-lock', {
    bucket: vault.id,
    rule: { defaultRetention: { mode: 'GOVERNANCE', days: 30 } },
}, { parent: vault, dependsOn: [vaultVersioning] });

new s3.BucketAccelerateConfigurationV2('vault-acceleration', {
    bucket: vault.id,
    status: 'Enabled',
}, { parent: vault });

new s3.BucketRequestPaymentConfigurationV2('vault-request-payer', {
    bucket: vault.id,
    payer: 'Requester',
}, { parent: vault });

const vaultOwnershipControls = new s3.BucketOwnershipControls('vault', {
    bucket: vault.id,
    rule: { objectOwnership: 'ObjectWriter' },
});

new s3.BucketAclV2('vault-acl', {
    bucket: vault.id,
    acl: 'log-delivery-write',
}, { parent: vault, dependsOn: [vaultOwnershipControls] });

const shared = new s3.BucketV2('shared');

new s3.BucketAclV2('shared-acl', {
    bucket: shared.id,
    accessControlPolicy: {
        grants: [
            { grantee: { id: 'c0ffee', type: 'CanonicalUser' }, permission: 'READ' },
            { grantee: { id: 'c0ffee', type: 'CanonicalUser' }, permission: 'READ_ACP' },
        ],
        owner: { id: s3.getCanonicalUserId().then((found) => found.id) },
    },
}, { parent: shared });

export const sharedId = shared.id;
