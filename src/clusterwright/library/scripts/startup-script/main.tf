# Its random id keeps this module's bucket and objects apart from those of every other.
resource "terraform_data" "identity" {}

module "bucket_prefix" {
  source = "../../internal/name"

  # Google keeps these words, and their close misspellings, for itself.
  text       = replace(lower(var.deployment_name), "/g[o0]{2,}g/", "g")
  max_length = 46
}

locals {
  identity = substr(terraform_data.identity.id, 0, 8)

  given_path = var.gcs_bucket_path == null ? [] : compact(split("/", trimprefix(var.gcs_bucket_path, "gs://")))
  bucket     = try(google_storage_bucket.this[0].name, local.given_path[0])
  directory  = join("/", concat([for index, part in local.given_path : part if index > 0], ["startup-${local.identity}"]))

  files = [for runner in var.runners : { content = lookup(runner, "content", null), source = lookup(runner, "source", null) }]
  # The provider cannot upload empty content, so an empty file is a line break in the bucket and is not fetched.
  empty  = [for file in local.files : file.content == ""]
  hashes = [for file in local.files : file.source == null ? sha256(file.content) : filesha256(pathexpand(file.source))]
}

resource "google_storage_bucket" "this" {
  count = var.gcs_bucket_path == null ? 1 : 0

  project                     = var.project_id
  name                        = "${module.bucket_prefix.name}-startup-${local.identity}"
  location                    = var.region
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  labels                      = merge(var.labels, { ghpc_module = "startup-script", ghpc_role = try(var.labels.ghpc_role, "scripts") })
}

# Makes every old grant go before any new one comes. A member that moves in the list would otherwise lose its grant.
resource "terraform_data" "viewers" {
  triggers_replace = var.bucket_viewers
}

resource "google_storage_bucket_iam_member" "viewer" {
  count = length(var.bucket_viewers)

  bucket = local.bucket
  role   = "roles/storage.objectViewer"
  member = terraform_data.viewers.triggers_replace[count.index]

  lifecycle {
    replace_triggered_by = [terraform_data.viewers]
  }
}

resource "google_storage_bucket_object" "runner" {
  count = length(var.runners)

  bucket       = local.bucket
  name         = "${local.directory}/${count.index}-${substr(local.hashes[count.index], 0, 16)}"
  content      = local.empty[count.index] ? "\n" : local.files[count.index].content
  source       = try(pathexpand(local.files[count.index].source), null)
  content_type = "application/octet-stream"

  lifecycle {
    # The name stands for the content. A template makes this create_before_destroy, so a replacement under the same
    # name, as for a file that has only moved, would end by deleting the new object.
    ignore_changes = [source, content, detect_md5hash]
  }
}

module "plan" {
  source = "../../internal/runners"

  path = compact([var.gcloud_path_override])
  environment = merge(local.proxy_variables, {
    for version in compact([var.compute_endpoint_version]) :
    "CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE" => "https://www.googleapis.com/compute/${version}/"
  })
  runners = concat(local.setup_runners, [
    for index, runner in var.runners : merge(
      { for key in ["type", "destination", "args", "name"] : key => lookup(runner, key, null) },
      local.empty[index] ? { content = "" } : {
        object                       = "gs://${local.bucket}/${google_storage_bucket_object.runner[index].name}"
        sha256                       = local.hashes[index]
      },
    )
  ])
}

# Arguments and proxy addresses may hold secrets, so the list of steps stays out of instance metadata too.
locals {
  # The comment keeps it from being empty.
  plan = "# The steps of a startup script.\n${module.plan.plan}"
}

resource "google_storage_bucket_object" "plan" {
  bucket       = local.bucket
  name         = "${local.directory}/plan-${substr(sha256(local.plan), 0, 16)}"
  content      = local.plan
  content_type = "application/octet-stream"
}

module "script" {
  source = "../../internal/runners"

  runners = [{
    name        = "fetch the runners"
    type        = "plan"
    destination = "plan"
    object      = "gs://${local.bucket}/${google_storage_bucket_object.plan.name}"
    sha256      = sha256(local.plan)
  }]
}

resource "local_file" "debug" {
  count = var.debug_file == null ? 0 : 1

  filename        = pathexpand(var.debug_file)
  content         = module.script.script
  file_permission = "0700"
}
