variable "project_id" {
  description = "Project that holds the bucket."
  type        = string
  nullable    = false
}

variable "deployment_name" {
  description = "Name of the deployment, which is part of the bucket's name."
  type        = string
  nullable    = false
}

variable "region" {
  description = "Location of the bucket: a region, or a dual-region or multi-region such as US."
  type        = string
  nullable    = false
}

variable "labels" {
  description = "Labels of the bucket."
  type        = map(string)
  nullable    = false
}

# The name

variable "name_prefix" {
  description = "Start of the bucket's name, which is PREFIX-DEPLOYMENT-SUFFIX."
  type        = string
  default     = null

  validation {
    condition     = var.name_prefix == null || can(regex("^([a-z0-9][-a-z0-9_.]*)?$", var.name_prefix))
    error_message = "name_prefix is ${jsonencode(var.name_prefix)}. Give lower-case letters, digits, hyphens, underscores and dots, with a letter or digit first."
  }
}

variable "use_deployment_name_in_bucket_name" {
  description = "Put the deployment's name in the bucket's name."
  type        = bool
  default     = true
  nullable    = false

  validation {
    condition     = var.use_deployment_name_in_bucket_name || var.random_suffix || length(compact([var.name_prefix])) > 0
    error_message = "Without the deployment's name, the bucket has no name. Set name_prefix or random_suffix."
  }
}

variable "random_suffix" {
  description = "End the name with 8 random characters. Bucket names are shared by all of Google Cloud, and short ones are taken."
  type        = bool
  default     = false
  nullable    = false
}

# Mounting and access

variable "local_mount" {
  description = "Directory at which each client mounts the bucket."
  type        = string
  default     = "/mnt"
  nullable    = false

  validation {
    condition     = can(regex("^/+[^/[:cntrl:]][^[:cntrl:]]*$", trimspace(var.local_mount))) && !can(regex("/\\.\\.(/|$)|^[/.]*$", trimspace(var.local_mount)))
    error_message = "local_mount is \"${var.local_mount}\". Give an absolute path below / with no \"..\" in it, such as /data."
  }
}

variable "mount_options" {
  description = "Options of Cloud Storage FUSE, with commas between them. Users other than root need allow_other."
  type        = string
  default     = "defaults,_netdev,implicit_dirs"
  nullable    = false
}

variable "viewers" {
  description = "Who may read the objects, such as group:lab@example.com or serviceAccount:ADDRESS."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for viewer in var.viewers : can(regex("^(allUsers|allAuthenticatedUsers|[A-Za-z]+:\\S+)$", viewer))])
    error_message = "Each of viewers starts with its kind: user:ADDRESS, group:ADDRESS, serviceAccount:ADDRESS or domain:NAME."
  }

  validation {
    condition     = var.public_access_prevention != "enforced" || length(setintersection(var.viewers, ["allUsers", "allAuthenticatedUsers"])) == 0
    error_message = "viewers makes the bucket public, which public_access_prevention forbids. Remove one of the two."
  }
}

variable "uniform_bucket_level_access" {
  description = "Decide access by IAM alone, with no access lists on objects."
  type        = bool
  default     = true
  nullable    = false
}

variable "public_access_prevention" {
  description = "enforced to forbid public access, or inherited (the default) to follow the organisation's policy."
  type        = string
  default     = null

  validation {
    condition     = contains(["inherited", "enforced"], coalesce(var.public_access_prevention, "inherited"))
    error_message = "public_access_prevention is ${jsonencode(var.public_access_prevention)}. Use inherited or enforced."
  }
}

# Speed and price

variable "storage_class" {
  description = "STANDARD, MULTI_REGIONAL, REGIONAL, NEARLINE, COLDLINE, ARCHIVE or RAPID. Default: REGIONAL; RAPID with placement_zones; STANDARD with autoclass or outside a single region."
  type        = string
  default     = null

  validation {
    condition     = contains(["STANDARD", "MULTI_REGIONAL", "REGIONAL", "NEARLINE", "COLDLINE", "ARCHIVE", "RAPID"], coalesce(var.storage_class, "STANDARD"))
    error_message = "storage_class is ${jsonencode(var.storage_class)}. Use STANDARD, MULTI_REGIONAL, REGIONAL, NEARLINE, COLDLINE, ARCHIVE or RAPID."
  }

  validation {
    condition     = var.storage_class != (strcontains(var.region, "-") ? "MULTI_REGIONAL" : "REGIONAL")
    error_message = "storage_class ${jsonencode(var.storage_class)} does not exist in ${var.region}. Use STANDARD."
  }
}

variable "placement_zones" {
  description = "The one zone of a RAPID bucket, as a list."
  type        = list(string)
  default     = null

  validation {
    condition     = var.storage_class == null || (var.storage_class == "RAPID") == (length(coalesce(var.placement_zones, [])) > 0)
    error_message = "storage_class RAPID and placement_zones go together. Set both, or neither."
  }

  validation {
    condition     = length(coalesce(var.placement_zones, [])) <= 1 && alltrue([for zone in coalesce(var.placement_zones, []) : startswith(lower(zone), "${lower(var.region)}-")])
    error_message = "placement_zones is ${jsonencode(var.placement_zones)}. Give one zone of ${var.region}."
  }
}

variable "enable_hierarchical_namespace" {
  description = "Give the bucket real folders, which rename at once. Changing it replaces the bucket. Default: only for RAPID, which needs it."
  type        = bool
  default     = null
}

variable "autoclass" {
  description = "With enabled, Google moves unread objects to colder classes, down to terminal_storage_class: NEARLINE or ARCHIVE."
  type = object({
    enabled                = optional(bool, false)
    terminal_storage_class = optional(string)
  })
  default  = { enabled = false }
  nullable = false

  validation {
    condition     = var.autoclass.terminal_storage_class == null || (var.autoclass.enabled && can(regex("^(NEARLINE|ARCHIVE)$", var.autoclass.terminal_storage_class)))
    error_message = "terminal_storage_class in autoclass is NEARLINE or ARCHIVE, and needs `enabled: true`."
  }

  validation {
    condition     = !var.autoclass.enabled || coalesce(var.storage_class, "STANDARD") == "STANDARD"
    error_message = "With autoclass, every object starts as STANDARD. Remove storage_class."
  }
}

variable "anywhere_cache" {
  description = "Read caches on SSD: their zones, how long an unread entry stays (ttl, in seconds), and admit-on-first-miss or admit-on-second-miss."
  type = object({
    zones            = list(string)
    ttl              = optional(string, "86400s")
    admission_policy = optional(string, "admit-on-first-miss")
  })
  default = null

  validation {
    condition     = alltrue([for cache in var.anywhere_cache[*] : can(regex("^[0-9]+s$", cache.ttl))])
    error_message = "ttl in anywhere_cache is a whole number of seconds with an s, such as 86400s."
  }

  validation {
    condition     = alltrue([for cache in var.anywhere_cache[*] : contains(["admit-on-first-miss", "admit-on-second-miss"], cache.admission_policy)])
    error_message = "admission_policy in anywhere_cache is admit-on-first-miss or admit-on-second-miss."
  }

  validation {
    condition     = !strcontains(var.region, "-") || alltrue([for zone in flatten(var.anywhere_cache[*].zones) : startswith(zone, "${lower(var.region)}-")])
    error_message = "The zones of anywhere_cache must lie in the bucket's region. Give zones of ${var.region}."
  }
}

variable "anywhere_cache_create_timeout" {
  description = "How long to wait for each cache to be created, such as 90m or 4h."
  type        = string
  default     = "240m"
  nullable    = false

  validation {
    condition     = can(regex("^[0-9]+(s|m|h)$", var.anywhere_cache_create_timeout))
    error_message = "anywhere_cache_create_timeout is \"${var.anywhere_cache_create_timeout}\". Give a whole number with s, m or h, such as 240m."
  }
}

# Keeping and deleting objects

variable "force_destroy" {
  description = "Delete all objects when the bucket is destroyed or replaced. Otherwise that fails unless the bucket is empty."
  type        = bool
  default     = false
  nullable    = false
}

variable "enable_versioning" {
  description = "Keep the earlier versions of objects that are overwritten or deleted."
  type        = bool
  default     = false
  nullable    = false
}

variable "soft_delete_retention_duration" {
  description = "Seconds for which deleted objects can be restored: 604800 (7 days) to 7776000 (90 days), or 0 for not at all. Default: Google's, which is 7 days."
  type        = number
  default     = null

  validation {
    condition     = coalesce(var.soft_delete_retention_duration, 0) == 0 || try(var.soft_delete_retention_duration >= 604800 && var.soft_delete_retention_duration <= 7776000, false)
    error_message = "soft_delete_retention_duration is in seconds. Give 604800 (7 days) to 7776000 (90 days), or 0 to turn it off."
  }
}

variable "retention_policy_period" {
  description = "Seconds after its creation during which no object can be deleted or overwritten. The policy is not locked."
  type        = number
  default     = null

  validation {
    condition     = var.retention_policy_period == null ? true : var.retention_policy_period >= 1 && var.retention_policy_period <= 3155760000 && floor(var.retention_policy_period) == var.retention_policy_period
    error_message = "retention_policy_period is a whole number of seconds from 1 to 3155760000 (100 years). For no policy, remove it."
  }
}

variable "enable_object_retention" {
  description = "Let each object have a retention time of its own. Changing it replaces the bucket."
  type        = bool
  default     = false
  nullable    = false
}

variable "lifecycle_rules" {
  description = "Actions (Delete, SetStorageClass, AbortIncompleteMultipartUpload) on the objects that meet every part of a condition. The matches_ keys take several values with commas between them."
  type = list(object({
    action = object({
      type          = string
      storage_class = optional(string)
    })
    condition = object({
      age                        = optional(number)
      send_age_if_zero           = optional(bool)
      created_before             = optional(string)
      with_state                 = optional(string)
      matches_storage_class      = optional(string)
      matches_prefix             = optional(string)
      matches_suffix             = optional(string)
      num_newer_versions         = optional(number)
      custom_time_before         = optional(string)
      days_since_custom_time     = optional(number)
      days_since_noncurrent_time = optional(number)
      noncurrent_time_before     = optional(string)
    })
  }))
  default  = []
  nullable = false

  validation {
    condition     = alltrue([for rule in var.lifecycle_rules : contains(["Delete", "SetStorageClass", "AbortIncompleteMultipartUpload"], rule.action.type)])
    error_message = "The type of an action in lifecycle_rules is Delete, SetStorageClass or AbortIncompleteMultipartUpload."
  }

  validation {
    condition     = alltrue([for rule in var.lifecycle_rules : (rule.action.type == "SetStorageClass") == (rule.action.storage_class != null)])
    error_message = "In lifecycle_rules, the action SetStorageClass needs a storage_class, and no other takes one. To select objects by class, use matches_storage_class."
  }

  validation {
    condition     = alltrue([for rule in var.lifecycle_rules : length(compact([for key, value in rule.condition : tostring(value) if key != "send_age_if_zero"])) > 0 || rule.condition.send_age_if_zero == true])
    error_message = "One of lifecycle_rules has an empty condition. Give one, such as {age: 30}."
  }

  # Dropping an empty value would widen the rule to the whole bucket.
  validation {
    condition = alltrue(flatten([
      for rule in var.lifecycle_rules : [
        for key, value in rule.condition : !can(regex("(^|,)\\s*(,|$)", value)) if startswith(key, "matches_")
      ]
    ]))
    error_message = "A matches_ key in lifecycle_rules has an empty value, which would match every object. Give a value, or remove the key."
  }

  validation {
    condition     = alltrue([for rule in var.lifecycle_rules : contains(["LIVE", "ARCHIVED", "ANY"], coalesce(rule.condition.with_state, "ANY"))])
    error_message = "with_state in lifecycle_rules is LIVE, ARCHIVED or ANY."
  }

  validation {
    condition     = !var.autoclass.enabled || alltrue([for rule in var.lifecycle_rules : rule.action.type != "SetStorageClass" && rule.condition.matches_storage_class == null])
    error_message = "With autoclass, Google chooses each object's class. Remove SetStorageClass and matches_storage_class from lifecycle_rules, or turn autoclass off."
  }

  validation {
    condition = alltrue(flatten([
      for rule in var.lifecycle_rules : [
        for key, value in rule.condition : can(regex("^[0-9]{4}-[0-9]{2}-[0-9]{2}$", value)) if value != null && endswith(key, "_before")
      ]
    ]))
    error_message = "A date in lifecycle_rules is written as YEAR-MONTH-DAY, such as 2026-01-31."
  }

  validation {
    condition = alltrue(flatten([
      for rule in var.lifecycle_rules : [
        for key, value in rule.condition : can(regex("^[0-9]+$", value)) if value != null && can(regex("^(age|days_|num_)", key))
      ]
    ]))
    error_message = "Days and numbers of versions in lifecycle_rules must be whole numbers, 0 or more."
  }
}
