locals {
  published = "schedmd-slurm-public"

  # Projects of plain operating systems. An image anywhere else may well have been built with Slurm.
  without_slurm = "^projects/(cloud-hpc-image-public|(almalinux|centos|cos|debian|fedora-coreos|rhel|rocky-linux|suse|ubuntu-os|ubuntu-os-pro|windows)-cloud)/"
}

module "marks" {
  source = "../slurm-marks"

  cluster = var.cluster
  role    = var.role
}

module "vm" {
  source = "../vm-spec"

  project_id = var.project_id
  region     = var.region
  subject    = var.subject
  vm         = var.vm

  own = {
    labels   = module.marks.labels
    metadata = merge(module.marks.metadata, var.metadata)
    tags     = [var.cluster.name]
    # So that short host names resolve across zones, for ssh and MPI.
    default_metadata = { VmDnsSetting = "GlobalOnly" }
    default_images = {
      x86 = { project = local.published, family = "slurm-gcp-6-12-hpc-rocky-linux-8" }
      arm = { project = local.published, family = "slurm-gcp-6-11-ubuntu-2404-lts-arm64" }
    }
    fast_disk         = var.role != "compute"
    prefer_terminate  = var.role == "compute"
    automatic_restart = var.placement ? false : null
    flex_seconds      = var.flex_seconds
  }
}

check "image_has_slurm" {
  assert {
    condition     = module.vm.spec.image_is_custom ? true : !can(regex(local.without_slurm, module.vm.spec.image))
    error_message = "${var.subject} boots a plain operating system, which has no Slurm. Remove instance_image to get an image that has it; if it does, set instance_image_custom: true."
  }

  assert {
    condition     = !can(regex("^projects/${local.published}/.*/(slurm-gcp|schedmd-v5-slurm)-(5-[0-9]+-hpc-rocky-linux-8|.*centos-7)", module.vm.spec.image))
    error_message = "${var.subject} boots an image whose Python is too old for the cluster's programs, which need 3.8. Remove instance_image to get a supported one."
  }
}
