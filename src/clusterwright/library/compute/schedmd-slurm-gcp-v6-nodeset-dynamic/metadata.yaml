spec:
  requirements:
    services: [cloudresourcemanager.googleapis.com, compute.googleapis.com, storage.googleapis.com]
ghpc:
  inject_module_id: name
clusterwright:
  summary: A template for Slurm nodes that something other than the controller starts
  verified: booted
