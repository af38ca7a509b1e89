variable "project_id" {
  description = "Project of a VM."
  type        = string
  nullable    = false
}
