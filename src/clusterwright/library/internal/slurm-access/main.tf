# Read access to a cluster's directory in a bucket that others use too.
locals {
  bucket    = split("/", var.bucket_path)[2]
  directory = trimprefix(var.bucket_path, "gs://${local.bucket}/")
  uniform   = terraform_data.grantor.input
}

module "default_account" {
  source = "../default-account"

  project_id = var.project_id
}

data "google_storage_bucket" "this" {
  name       = local.bucket
  depends_on = [var.bucket_path]
}

# Its random id is the condition's title, which keeps these grants apart from all others to the same accounts.
# It remembers the first reading, so that a reading put off until apply replaces no grant.
resource "terraform_data" "grantor" {
  input            = data.google_storage_bucket.this.uniform_bucket_level_access
  triggers_replace = var.bucket_path

  lifecycle {
    ignore_changes = [input]
  }
}

# Makes every old grant go before any new one comes. An account that repeats or moves would otherwise lose its grant.
resource "terraform_data" "readers" {
  triggers_replace = [for account in var.accounts : contains(["", "default"], coalesce(account, "default")) ? module.default_account.email : account]
}

resource "google_storage_bucket_iam_member" "reader" {
  count = length(var.accounts)

  bucket = local.bucket
  # Google takes no condition without uniform access. The older role cannot list, and few others hold it.
  role   = local.uniform ? "roles/storage.objectViewer" : "roles/storage.legacyObjectReader"
  member = "serviceAccount:${terraform_data.readers.triggers_replace[count.index]}"

  dynamic "condition" {
    for_each = local.uniform ? [terraform_data.grantor.id] : []
    content {
      title      = "slurm-${condition.value}"
      expression = "resource.name.startsWith(\"projects/_/buckets/${local.bucket}/objects/${local.directory}/\")"
    }
  }

  lifecycle {
    replace_triggered_by = [terraform_data.readers]
  }
}

check "uniform_access" {
  assert {
    condition     = local.uniform
    error_message = "Bucket ${local.bucket} lacks uniform access, so the cluster's accounts may read any object in it, and two clusters with one account share a grant that the first destroy removes. Turn on uniform bucket-level access, or let the controller create a bucket."
  }
}
