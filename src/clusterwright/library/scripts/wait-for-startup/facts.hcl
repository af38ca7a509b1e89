# For Clusterwright's checks. Terraform does not read this file.
fact "awaited" "this" {
  zone  = var.zone
  names = concat([var.instance_name], coalesce(var.instance_names, []))
}
