import aws = require('@pulumi/aws')

export const site = new aws.s3.BucketV2('site', {
	acl: 'private',
	forceDestroy : true,

	// Drafts are kept.
	versionings: [{
		enabled: true
	}],

	websites: [{indexDocument: 'index.html'}]})
new aws.s3.BucketV2('spare', {bucket: 'acme-spare',
	requestPayer: 'Requester',
	tags: {}})
