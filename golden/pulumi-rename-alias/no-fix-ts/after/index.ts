import * as aws from '@pulumi/aws'

new aws.sns.Topic('left')
new aws.sns.Topic('right')

new aws.sqs.Queue('green', { name: 'first' })
new aws.sqs.Queue('blue', { name: 'second' })

new aws.iam.Role('legacy', { name: 'old', assumeRolePolicy: '{}' })
new aws.iam.Role('main', { name: 'new', assumeRolePolicy: '{}' })

new aws.ecr.Repository('images', { name: 'images' })

const paths = { web: '/web', backend: '/api' }
for (const [name, path] of Object.entries(paths)) {
  new aws.cloudwatch.LogGroup(name, { name: path }, {
    aliases: name === 'backend' ? [{ name: 'api' }] : [],
  })
}

function user(name: string, login: string) {
  return new aws.iam.User(name, { name: login })
}

user('operator', 'ops')
user('audit', 'audit')
