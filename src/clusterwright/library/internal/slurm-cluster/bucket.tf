locals {
  bucket_project = coalesce(var.bucket.project, var.project_id)
  bucket         = var.bucket.create ? google_storage_bucket.this[0].name : trimsuffix(trimprefix(var.bucket.name, "gs://"), "/")
  directory      = coalesce(join("/", compact(split("/", coalesce(var.bucket.directory, "/")))), module.location.directory)
  bucket_path    = "gs://${local.bucket}/${local.directory}"

  node_accounts = concat(
    [for spec in module.spec : coalesce(spec.spec.service_account.email, module.default_account.email)],
    [for name, nodeset in local.tpu_nodesets : coalesce(nodeset.service_account.email, module.tpu_account[name].email)],
  )
  readers = concat(var.readers, local.node_accounts)
}

module "default_account" {
  source = "../default-account"

  project_id = var.project_id
}

module "tpu_account" {
  source   = "../default-account"
  for_each = toset(keys(local.tpu_nodesets))

  project_id = local.tpu_nodesets[each.key].project
}

resource "google_storage_bucket" "this" {
  count = var.bucket.create ? 1 : 0

  project                     = local.bucket_project
  name                        = module.location.bucket
  location                    = var.bucket.location
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  force_destroy               = true
  labels                      = merge(var.labels, { slurm_cluster_name = module.location.name })

  dynamic "encryption" {
    for_each = compact([var.bucket.kms_key])
    content {
      default_kms_key_name = encryption.value
    }
  }

  lifecycle {
    # A move would replace the bucket under the same name, and with it the grants of other modules.
    ignore_changes = [location]
  }
}

# A binding owns only the grants with its own condition, and changes with no moment at which a VM cannot read.
resource "google_storage_bucket_iam_binding" "readers" {
  count = var.bucket.create && length(local.readers) > 0 ? 1 : 0

  bucket  = local.bucket
  role    = "roles/storage.objectViewer"
  members = formatlist("serviceAccount:%s", local.readers)

  condition {
    title      = "slurm-${local.identity.id}"
    expression = "resource.name.startsWith(\"projects/_/buckets/${local.bucket}/objects/${local.directory}/\")"
  }
}

module "access" {
  source = "../slurm-access"
  count  = var.bucket.create ? 0 : 1

  project_id  = var.project_id
  bucket_path = local.bucket_path
  accounts    = local.readers
}

# The provider leaves the key out when it updates an object, so an object with a key is replaced.
resource "terraform_data" "encrypted_config" {
  triggers_replace = var.bucket.kms_key == null ? null : sha256(local.config)
}

resource "google_storage_bucket_object" "config" {
  bucket        = local.bucket
  name          = "${local.directory}/cluster.json"
  content       = local.config
  content_type  = "application/json"
  cache_control = "no-store"
  kms_key_name  = var.bucket.kms_key

  # Without it, content that is unknown at plan time fails the apply with "inconsistent final plan".
  source_md5hash = md5(local.config)

  depends_on = [google_storage_bucket_iam_binding.readers, module.access, terraform_data.nodes]

  lifecycle {
    replace_triggered_by = [terraform_data.encrypted_config]
  }
}
