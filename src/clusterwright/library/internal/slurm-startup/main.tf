module "node" {
  source = "../../../node"
}

module "steps" {
  source = "../runners"

  runners = [{
    name        = "fetch the cluster's configuration"
    type        = "shell"
    destination = "start-slurm.sh"
    content     = "${module.node.files["start.sh"]}exec \"$python\" -I - <<'BOOTSTRAP'\n${module.node.files["bootstrap.py"]}BOOTSTRAP\n"
  }]
}
