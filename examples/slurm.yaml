# A Slurm cluster: a controller, a login node, and up to 8 nodes that exist only while there are jobs.
#
#   Rehearse it:  clusterwright deploy examples/slurm.yaml --sandbox --boot
#                 clusterwright ssh hpc.sandbox -- srun -N2 hostname
#   Deploy it:    clusterwright deploy examples/slurm.yaml --vars project_id=YOUR-PROJECT

blueprint_name: slurm

vars:
  deployment_name: hpc
  project_id: my-project
  region: us-central1
  zone: us-central1-a

deployment_groups:
- group: primary
  modules:
  - id: network
    source: modules/network/vpc

  - id: home
    source: modules/file-system/filestore
    use: [network]
    settings:
      local_mount: /home

  - id: small
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      machine_type: n2-standard-4
      node_count_dynamic_max: 8
      zones: [us-central1-b]  # tried too, when us-central1-a is sold out

  - id: batch
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [small]
    settings:
      partition_name: batch
      is_default: true
      exclusive: false

  - id: login
    source: modules/scheduler/schedmd-slurm-gcp-v6-login
    use: [network]
    settings:
      machine_type: n2-standard-2

  - id: controller
    source: modules/scheduler/schedmd-slurm-gcp-v6-controller
    use: [network, home, batch, login]
    settings:
      machine_type: n2-standard-4
