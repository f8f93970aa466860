variable "on" {
  default = true
}

variable "mode" {
  default = "ForecastAndScale"
}

variable "suspended" {
  default = []
}

variable "policies" {
  default = {}
}
