# For Clusterwright's checks. Terraform does not read this file.
# The labels that reach the resources are not known in advance: they depend on the cluster's random id.
fact "labels" "given" {
  labels = concat([var.vm.labels, var.vm.disk_labels], var.vm.additional_disks[*].disk_labels)
}
