const { s3 } = require('@pulumi/aws')
const { Config } = require('@pulumi/pulumi')

const acl = new Config().get('acl') || 'private'

const logs = new s3.Bucket('logs', { acl })
const controls = new s3.BucketOwnershipControls('logs', {
  bucket: logs.id,
  rule: { objectOwnership: 'ObjectWriter' }
})
