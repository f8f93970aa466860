import * as aws from '@pulumi/aws'
import { Config } from '@pulumi/pulumi'

new aws.sns.Topic('one')
new aws.sns.Topic('two')

new aws.sqs.Queue('blue', { name: 'first' })
new aws.sqs.Queue('green', { name: 'second' })

new aws.iam.Role('main', { name: 'old', assumeRolePolicy: '{}' })

const suffix = new Config().require('suffix')
new aws.ecr.Repository(`images-${suffix}`, { name: 'images' })

const paths = { web: '/web', api: '/api' }
for (const [name, path] of Object.entries(paths)) {
  new aws.cloudwatch.LogGroup(name, { name: path })
}

function user(name: string, login: string) {
  return new aws.iam.User(name, { name: login })
}

user('ops', 'ops')
user('audit', 'audit')
