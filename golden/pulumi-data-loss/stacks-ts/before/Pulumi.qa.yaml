config:
  aws:region: eu-north-1
  shop:archive: true
