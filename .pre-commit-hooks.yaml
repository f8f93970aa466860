# Serial, because the files of one module are read and patched together.
- id: stackmend
  name: stackmend check
  description: Find traps in Terraform and Pulumi code.
  entry: stackmend check
  language: python
  files: \.((tf|tofu)(\.json)?|py)$
  require_serial: true

- id: stackmend-fix
  name: stackmend fix
  description: Apply the safe fixes for traps in Terraform and Pulumi code.
  entry: stackmend fix
  language: python
  files: \.((tf|tofu)(\.json)?|py)$
  require_serial: true
