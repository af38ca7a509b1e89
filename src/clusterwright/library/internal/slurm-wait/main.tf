locals {
  # For the boot, Slurm's own start, and a new grant to spread through Google's IAM.
  own_seconds = 900
}

resource "terraform_data" "ready" {
  triggers_replace = { instances = var.instances, group = var.group, config = var.config, revisions = var.revisions }

  provisioner "local-exec" {
    # Terraform appends the command to these words and runs them with no shell.
    interpreter = concat(
      ["clusterwright", "slurm", "wait"],
      formatlist("--config=%s", compact([var.config])),
      formatlist("--group=%s", compact([var.group])),
      var.instances,
    )
    command = "--timeout=${local.own_seconds + var.setup_seconds}"
    quiet   = true
  }
}
