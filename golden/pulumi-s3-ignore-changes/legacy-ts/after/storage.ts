import * as aws from '@pulumi/aws'
import type { CustomResourceOptions } from '@pulumi/pulumi'

const guarded: CustomResourceOptions = { protect: true }

export const media = new aws.s3.Bucket('media', {}, {
  ...guarded,
  ignoreChanges: ['versioning', 'loggings'],
})

export function pair() {
  return {
    kept: new aws.s3.Bucket('kept', {}, { ignoreChanges: ['versioning'] }),
    scratch: new aws.s3.Bucket('scratch'),
  }
}
