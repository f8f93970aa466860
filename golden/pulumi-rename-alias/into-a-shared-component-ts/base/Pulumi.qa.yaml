config: {}
