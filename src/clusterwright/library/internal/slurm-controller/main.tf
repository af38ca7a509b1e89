locals {
  paired = var.backup != null
  name   = "${var.cluster.name}-controller"
  names  = local.paired ? ["${local.name}-0", "${local.name}-1"] : [local.name]
  zone   = module.zone.value
  spec   = module.spec.spec

  given = merge({ service_account_email = null, network_attachment = null }, var.vm)

  # A lone controller's static address may be one that the user has reserved already.
  reserves  = local.paired || length(var.static_ips) == 0
  addresses = local.reserves ? google_compute_address.this[*].address : var.static_ips

  # The disk is there by default, so only one that is asked for contradicts a backup.
  has_state_disk = var.state_disk != null && !local.paired
  state_device   = "slurm-state"
}

module "zone" {
  source = "../kept"

  setting         = "The controller's zone"
  given           = var.zone
  fallback        = "${var.region}-b" # the one letter that every region has
  start_over_with = [var.region]
}

module "spec" {
  source = "../slurm-spec"

  cluster    = var.cluster
  role       = "controller"
  subject    = "The controller"
  project_id = var.project_id
  region     = var.region
  vm         = merge(var.vm, { service_account_email = local.own_account ? google_service_account.this[0].email : local.given.service_account_email })
}

resource "google_compute_address" "this" {
  count = local.reserves ? length(local.names) : 0

  project      = var.project_id
  region       = var.region
  name         = local.names[count.index]
  address_type = "INTERNAL"
  subnetwork   = local.spec.first_interface.subnetwork
  address      = length(var.static_ips) > 0 ? var.static_ips[count.index] : null
  labels       = local.spec.labels
}

module "state_disk_type" {
  source = "../kept"
  count  = local.has_state_disk ? 1 : 0

  setting         = "The type of controller_state_disk"
  given           = var.state_disk.type
  fallback        = local.spec.machine.fast_disk_type
  start_over_with = [local.name, local.zone]
}

module "state_disk_size" {
  source = "../kept"
  count  = local.has_state_disk ? 1 : 0

  setting         = "The size of controller_state_disk"
  given           = var.state_disk.size
  fallback        = max(50, local.spec.boot_disk.size)
  start_over_with = [local.name, local.zone]
}

resource "google_compute_disk" "state" {
  count = local.has_state_disk ? 1 : 0

  project = var.project_id
  zone    = local.zone
  name    = "${local.name}-save"
  type    = module.state_disk_type[0].value
  size    = module.state_disk_size[0].value
  labels  = local.spec.boot_disk.labels

  dynamic "disk_encryption_key" {
    for_each = compact([local.spec.boot_disk.key])
    content {
      kms_key_self_link       = disk_encryption_key.value
      kms_key_service_account = local.spec.boot_disk.key_service_account
    }
  }

  lifecycle {
    # Google cannot change a disk's key, and a new key for the boot disk must not cost the users their files.
    ignore_changes = [disk_encryption_key]

    precondition {
      condition     = !contains(local.spec.machine.refused_disk_types, module.state_disk_type[0].value)
      error_message = "${local.spec.machine_type} cannot attach a state disk of type ${module.state_disk_type[0].value}. Choose another machine_type, or set the type of controller_state_disk to ${local.spec.machine.fast_disk_type}; that empties a disk already made."
    }
  }
}

module "vm" {
  source = "../slurm-vms"
  count  = local.paired ? 0 : 1

  spec           = local.spec
  names          = local.names
  zone           = local.zone
  addresses      = local.addresses
  attached_disks = { for disk in google_compute_disk.state : local.state_device => { self_link = disk.self_link, disk_id = disk.disk_id } }
  after          = [var.nodes, google_project_iam_member.this, google_project_iam_member.tpu, google_secret_manager_secret_iam_binding.reader]
}

module "wait" {
  source = "../slurm-wait"

  instances     = flatten([module.vm[*].paths, values(module.logins)[*].paths])
  group         = one(google_compute_region_instance_group_manager.pair[*].id)
  config        = var.config.sha256
  setup_seconds = var.config.setup_seconds
  revisions     = concat(module.vm[*].revision, values(module.logins)[*].revision, google_compute_region_per_instance_config.member[*].id)
}
