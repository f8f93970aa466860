moved {
  from = module.first
  to   = module.second
}

moved {
  from = module.detour
  to   = module.home
}

moved {
  from = module.start
  to   = module.middle
}

moved {
  from = module.declared
  to   = module.respected
}

moved {
  from = module.draft
  to   = module.final
}

moved {
  from = module.second
  to   = module.third
}

moved {
  from = module.middle
  to   = module.end
}
