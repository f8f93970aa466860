from pulumi import Output, ResourceOptions, export
import pulumi_gcp as g

def invoker(name):
  return g.cloudrun.IamMember(name,
                              service='api',
                              role='roles/run.invoker',
                              member=Output.concat('all', 'Users'),
                              opts=ResourceOptions(delete_before_replace=True))

secret = g.secretmanager.SecretIamMember('secret',
  secret_id = 'token',
  role = 'roles/secretmanager.secretAccessor',
  member = 'allUsers',  # to be narrowed
  opts=ResourceOptions(delete_before_replace=True)
)
export('invoker', invoker('invoker').id)
