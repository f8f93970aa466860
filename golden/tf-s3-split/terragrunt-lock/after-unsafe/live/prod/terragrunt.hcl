terraform {
  source = "../../modules//store"
}
