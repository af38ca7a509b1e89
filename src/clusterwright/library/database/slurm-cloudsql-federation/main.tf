locals {
  labels   = merge(var.labels, { ghpc_module = "slurm-cloudsql-federation", ghpc_role = lookup(var.labels, "ghpc_role", "database") })
  edition  = coalesce(var.edition, can(regex("^db-(perf-optimized|c4a)-", var.tier)) ? "ENTERPRISE_PLUS" : "ENTERPRISE")
  password = sensitive(var.sql_password != null ? var.sql_password : random_password.this.result)

  # slurmdbd's upgrades and purges hold locks for minutes. Cloud SQL sizes the buffer pool and the log itself.
  flags = merge({ innodb_lock_wait_timeout = "900" }, var.database_flags)

  present_disk_size = max(0, [
    for instance in flatten(data.google_sql_database_instances.present[*].instances) :
    instance.settings[0].disk_size if instance.name == module.name.name
  ]...)
}

module "name" {
  source = "../../internal/name"

  text = "${var.sql_instance_name}-${substr(sha256(var.deployment_name), 0, 6)}"
}

# The provider answers a smaller disk_size with a new, empty instance, so the present size has to be known.
data "google_sql_database_instances" "present" {
  count = var.disk_size_gb == null ? 0 : 1

  project = var.project_id
}

resource "google_sql_database_instance" "this" {
  project             = var.project_id
  region              = var.region
  name                = module.name.name
  database_version    = var.database_version
  deletion_protection = var.deletion_protection

  settings {
    tier                        = var.tier
    edition                     = local.edition
    disk_size                   = var.disk_size_gb == null ? null : max(var.disk_size_gb, local.present_disk_size)
    disk_autoresize             = var.disk_autoresize
    deletion_protection_enabled = var.deletion_protection
    user_labels                 = local.labels

    ip_configuration {
      ipv4_enabled                                  = false
      private_network                               = local.uses_endpoint ? null : local.network
      enable_private_path_for_google_cloud_services = true # for BigQuery

      dynamic "psc_config" {
        for_each = local.uses_endpoint ? [true] : []
        content {
          psc_enabled               = true
          allowed_consumer_projects = distinct([var.project_id, local.network_project])
        }
      }

      dynamic "authorized_networks" {
        for_each = var.authorized_networks
        content {
          value = authorized_networks.value
        }
      }
    }

    backup_configuration {
      enabled = var.enable_backups
    }

    insights_config {
      query_insights_enabled  = var.query_insights.enabled
      query_plans_per_minute  = var.query_insights.query_plans_per_minute
      query_string_length     = var.query_insights.query_string_length
      record_application_tags = var.query_insights.record_application_tags
      record_client_address   = var.query_insights.record_client_address
    }

    dynamic "data_cache_config" {
      for_each = local.edition == "ENTERPRISE_PLUS" ? [true] : []
      content {
        data_cache_enabled = var.data_cache_enabled
      }
    }

    dynamic "database_flags" {
      for_each = local.flags
      content {
        name  = database_flags.key
        value = database_flags.value
      }
    }
  }

  lifecycle {
    # A change to any of these would replace the instance. The postconditions refuse it instead.
    ignore_changes = [project, region, name, settings[0].ip_configuration[0].private_network]

    postcondition {
      condition     = self.project == var.project_id && self.region == var.region && self.name == module.name.name
      error_message = "The database is ${self.name} in ${self.region} of ${self.project}, and Cloud SQL can neither rename nor move it. Put back sql_instance_name, deployment_name, region and project_id, or add a second module and copy the data."
    }

    postcondition {
      condition     = basename(coalesce(self.settings[0].ip_configuration[0].private_network, "-")) == (local.uses_endpoint ? "-" : local.link.name)
      error_message = "The database ${self.name} cannot change between a peering and Private Service Connect, nor move to another network's peering. Put back the modules in `use` and use_psc_connection, or add a second module and copy the data."
    }

    precondition {
      condition     = var.disk_autoresize || coalesce(var.disk_size_gb, 0) >= local.present_disk_size
      error_message = "The disk has ${local.present_disk_size} GB and cannot shrink. Set disk_size_gb to at least that."
    }

    precondition {
      condition     = !var.data_cache_enabled || local.edition == "ENTERPRISE_PLUS"
      error_message = "data_cache_enabled needs the edition ENTERPRISE_PLUS, with a tier such as db-perf-optimized-N-2."
    }

    precondition {
      condition     = length(var.authorized_networks) == 0 || !local.uses_endpoint
      error_message = "authorized_networks has no effect with Private Service Connect. Remove it and limit access with firewall rules, or use private-service-access."
    }
  }
}

resource "google_sql_database" "accounting" {
  project  = var.project_id
  instance = google_sql_database_instance.this.name
  name     = "slurm_accounting"

  # It goes with the instance. Deleted first, it would be lost even when deletion_protection saves the instance.
  deletion_policy = "ABANDON"
}

resource "random_password" "this" {
  length  = 32
  special = false
}

resource "google_sql_user" "slurm" {
  project  = var.project_id
  instance = google_sql_database.accounting.instance
  name     = var.sql_username
  host     = "%"
  password = local.password
}

resource "google_bigquery_connection" "this" {
  project       = var.project_id
  location      = var.region
  connection_id = module.name.name
  description   = "Slurm's accounting database of ${var.deployment_name}"

  cloud_sql {
    type        = "MYSQL"
    instance_id = google_sql_database_instance.this.connection_name
    database    = google_sql_database.accounting.name

    credential {
      username = google_sql_user.slurm.name
      password = local.password
    }
  }
}
