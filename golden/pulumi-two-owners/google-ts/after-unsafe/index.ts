import { projects, storage } from '@pulumi/gcp'

const project = 'shop-prod'

new projects.IAMBinding('team', {
  project,
  role: 'roles/run.admin',
  members: ['group:team@example.com', 'user:lead@example.com']
})
new projects.IAMMember('lead', {
  project: 'shop-prod',
  role: 'roles/run.admin',
  member: 'user:lead@example.com'
}, { retainOnDelete: true })
new projects.IAMMember('viewer', { project, role: 'roles/viewer', member: 'user:lead@example.com' })

const files = new storage.Bucket('files', { location: 'EU' })
const users = ['ann', 'bo']
users.forEach((user) => {
  new storage.BucketIAMBinding(user, {
    bucket: files.name,
    role: 'roles/storage.objectViewer',
    members: [`user:${user}@example.com`]
  }, { retainOnDelete: true, ignoreChanges: ['members'] })

  new storage.BucketIAMMember(`${user}-member`, {
    bucket: files.name,
    role: 'roles/storage.objectViewer',
    member: `user:${user}@example.com`
  })
})
