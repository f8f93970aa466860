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
  to   = module.end
}

moved {
  from = module.declared
  to   = module.respected
}

moved {
  from = module.draft
  to   = module.revised
}
