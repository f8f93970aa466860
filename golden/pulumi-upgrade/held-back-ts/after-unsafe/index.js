const aws = require('@pulumi/aws')

const plain = new aws.s3.BucketV2('plain')
const inline = new aws.s3.BucketV2('inline', { versionings: [{ enabled: true }] })
exports.buckets = [plain, inline].filter((each) => each instanceof aws.s3.BucketV2).length

exports.tagged = ['aws:s3/bucketAclV2:BucketAclV2']
new aws.s3.BucketAcl('plain', { bucket: plain.id, acl: 'private' })

const shared = { domain: 'vpc' }
new aws.ec2.Eip('first', shared)
new aws.ec2.Eip('second', { ...shared })

new aws.opsworks.Stack('old', {
  region: 'us-east-1',
  serviceRoleArn: 'arn:aws:iam::123456789012:role/opsworks',
  defaultInstanceProfileArn: 'arn:aws:iam::123456789012:instance-profile/opsworks'
})
