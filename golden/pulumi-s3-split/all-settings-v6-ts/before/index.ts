import * as s3 from '@pulumi/aws/s3';

const ROLE = 'arn:aws:iam::123456789012:role/replication';

const vault = new s3.BucketV2('vault', {
    policy: JSON.stringify({ Version: '2012-10-17', Statement: [] }),
    versionings: [{ enabled: true }],
    serverSideEncryptionConfigurations: [{
        rules: [{
            applyServerSideEncryptionByDefaults: [{
                sseAlgorithm: 'aws:kms',
                kmsMasterKeyId: 'alias/vault',
            }],
            bucketKeyEnabled: true, // Saves most KMS calls.
        }],
    }],
    loggings: [{ targetBucket: 'acme-logs' }],
    lifecycleRules: [
        // Scratch files.
        {
            enabled: true,
            prefix: 'tmp/',
            abortIncompleteMultipartUploadDays: 7,
            expirations: [{ date: '2031-01-01' }],
        },
        {
            id: 'rule-1',
            enabled: false,
            prefix: 'old/',
            tags: { Tier: 'cold' },
            transitions: [{ days: 30, storageClass: 'STANDARD_IA' }],
            noncurrentVersionTransitions: [{ days: 40, storageClass: 'ONEZONE_IA' }],
            noncurrentVersionExpirations: [{ days: 90 }],
        },
    ],
    corsRules: [{ allowedMethods: ['GET'], allowedOrigins: ['*'], maxAgeSeconds: 60 }],
    websites: [{
        indexDocument: 'index.html',
        errorDocument: '404.html',
        routingRules: JSON.stringify([{ Redirect: { HostName: 'example.com' } }]),
    }],
    replicationConfigurations: [{
        role: ROLE,
        rules: [{
            id: 'all',
            status: 'Enabled',
            priority: 1,
            filters: [{ prefix: 'docs/', tags: { Copy: 'yes' } }],
            sourceSelectionCriterias: [{ sseKmsEncryptedObjects: [{ enabled: true }] }],
            destinations: [{
                bucket: 'arn:aws:s3:::acme-copy',
                accountId: '210987654321',
                replicaKmsKeyId: 'alias/copy',
                accessControlTranslations: [{ owner: 'Destination' }],
                metrics: [{ minutes: 15 }],
                replicationTimes: [{ status: 'Enabled' }],
            }],
        }],
    }],
    objectLockConfiguration: {
        objectLockEnabled: 'Enabled',
        rules: [{ defaultRetentions: [{ mode: 'GOVERNANCE', days: 30 }] }],
    },
    accelerationStatus: 'Enabled',
    requestPayer: 'Requester',
    acl: 'log-delivery-write',
});
new s3.BucketOwnershipControls('vault', {
    bucket: vault.id,
    rule: { objectOwnership: 'ObjectWriter' },
});

const shared = new s3.BucketV2('shared', {
    grants: [{ id: 'c0ffee', type: 'CanonicalUser', permissions: ['READ', 'READ_ACP'] }],
});

export const sharedId = shared.id;
