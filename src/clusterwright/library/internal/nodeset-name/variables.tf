variable "text" {
  description = "The name that the user gave to a nodeset."
  type        = string
  nullable    = false
}
