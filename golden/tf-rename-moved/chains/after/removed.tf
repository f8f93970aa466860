removed {
  from = module.forgotten

  lifecycle {
    destroy = false
  }
}
