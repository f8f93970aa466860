import aws = require('@pulumi/aws')

export const site = new aws.s3.BucketV2('site', {
	forceDestroy : true})

// Drafts are kept.
new aws.s3.BucketVersioningV2('site-versioning', {
	bucket: site.id,
	versioningConfiguration: {
		status: 'Enabled'
	}
}, {parent: site})

new aws.s3.BucketWebsiteConfigurationV2('site-website', {
	bucket: site.id,
	indexDocument: {suffix: 'index.html'}
}, {parent: site})

const spareBucket = new aws.s3.BucketV2('spare', {bucket: 'acme-spare',
	tags: {}})

new aws.s3.BucketRequestPaymentConfigurationV2('spare-request-payer', {
	bucket: spareBucket.id,
	payer: 'Requester'
}, {parent: spareBucket})
