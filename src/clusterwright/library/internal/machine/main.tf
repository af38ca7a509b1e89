locals {
  asked_gpus   = [for gpu in var.guest_accelerator : gpu if gpu.count > 0]
  includes_gpu = contains(local.gpu_families, local.family)

  cannot_migrate = try(compact([
    var.spot ? "a Spot VM" : "",
    var.confidential ? "a Confidential VM" : "",
    local.includes_gpu || length(local.asked_gpus) > 0 ? "a VM with GPUs" : "",
    local.tpu || local.metal || local.large_z3 || local.family == "h4d" ? var.machine_type : "",
  ])[0], null)

  terminates = local.cannot_migrate != null || var.compact_placement || var.prefer_terminate && local.family != "e2"

  sets_threads = var.threads_per_core == null || local.one_thread || local.shared_core ? false : (
    var.threads_per_core != 0 || contains(local.two_thread_families, local.family) && !local.metal
  )
}
