# Serial, because the files of one module are read and patched together.
# They always run, because pre-commit passes no deleted file, nor one that a module reads keys from.
- id: stackmend
  name: stackmend check
  description: Find traps in Terraform and Pulumi code.
  entry: stackmend check --whole-change
  language: python
  files: &files \.((tf|tofu|tfvars)(\.json)?|py|[cm]?[jt]s|hcl)$|(^|/)Pulumi(\.[^/]+)?\.ya?ml$
  always_run: true
  require_serial: true

- id: stackmend-fix
  name: stackmend fix
  description: Apply the safe fixes for traps in Terraform and Pulumi code.
  entry: stackmend fix --whole-change
  language: python
  files: *files
  always_run: true
  require_serial: true
