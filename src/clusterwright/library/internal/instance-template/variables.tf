variable "name" {
  description = "Start of the template's name: any text."
  type        = string
  nullable    = false
}

variable "spec" {
  description = "The output of vm-spec."
  type        = any
  nullable    = false
}
