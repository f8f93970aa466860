config:
  aws:region: eu-west-1
  shop:archive: true
