import * as aws from '@pulumi/aws'

import { media, pair } from './storage'

const versioningConfiguration = { status: 'Enabled' }

new aws.s3.BucketVersioningV2('media', { bucket: media.bucket, versioningConfiguration })
new aws.s3.BucketLoggingV2('media', {
  bucket: media.id,
  targetBucket: 'acme-logs',
  targetPrefix: ''
})

const { kept, scratch } = pair()
new aws.s3.BucketVersioningV2('kept', { bucket: kept.id, versioningConfiguration })

const partly = new aws.s3.Bucket('partly', {}, { ignoreChanges: ['corsRules'] })
new aws.s3.BucketCorsConfigurationV2('partly', { bucket: partly.id, corsRules: [] })
new aws.s3.BucketRequestPaymentConfigurationV2('partly', {
  bucket: partly.id,
  payer: 'Requester'
})

new aws.s3.Bucket('named', { bucket: 'acme-named' })
new aws.s3.BucketAclV2('named', { bucket: 'acme-named', acl: 'log-delivery-write' })

const withPolicy = new aws.s3.Bucket('with-policy')
new aws.s3.BucketPolicy('with-policy', { bucket: withPolicy.id, policy: '{}' })

const modern = new aws.s3.BucketV2('modern')
new aws.s3.BucketVersioningV2('modern', { bucket: modern.id, versioningConfiguration })

export const scratchId = scratch.id
