const { concat } = require('@pulumi/pulumi')
const g = require('@pulumi/gcp')

function invoker (name) {
  return new g.cloudrun.IamMember(name, {service: 'api',
                                         role: 'roles/run.invoker',
                                         member: concat('all', 'Users')}, {deleteBeforeReplace: true})
}

const secret = new g.secretmanager.SecretIamMember('secret', {
  secretId : 'token',
  role : 'roles/secretmanager.secretAccessor',
  member : 'allUsers'  // to be narrowed
}, {deleteBeforeReplace: true})
exports.invoker = invoker('invoker').id
