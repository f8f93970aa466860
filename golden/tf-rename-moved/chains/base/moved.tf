moved {
  from = module.first
  to   = module.second
}

moved {
  from = module.home
  to   = module.detour
}

moved {
  from = module.start
  to   = module.middle
}
