from pulumi import Output, export
import pulumi_gcp as g

def invoker(name):
  return g.cloudrun.IamMember(name,
                              service='api',
                              role='roles/run.invoker',
                              member=Output.concat('all', 'Users'))

secret = g.secretmanager.SecretIamMember('secret',
  secret_id = 'token',
  role = 'roles/secretmanager.secretAccessor',
  member = 'allUsers'  # to be narrowed
)
export('invoker', invoker('invoker').id)
