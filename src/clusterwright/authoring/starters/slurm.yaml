# A Slurm cluster whose nodes exist only while there are jobs

blueprint_name: slurm

# A variable fills every setting of the same name. Change one for a single run with --vars NAME=VALUE.
vars:
  deployment_name: hpc
  project_id: my-project
  region: us-central1
  zone: us-central1-a
  node_machine_type: n2-standard-4
  node_count: 8  # the most that run at once

deployment_groups:
- group: primary
  modules:
  # To join a network that you have, use modules/network/pre-existing-vpc.
  - id: network
    source: modules/network/vpc

  # Every VM mounts this. It is billed by its size, even when empty, and `destroy` deletes it with its files.
  - id: home
    source: modules/file-system/filestore
    use: [network]  # passes the network's outputs to the settings of the same names
    settings:
      local_mount: /home
      filestore_tier: BASIC_HDD  # BASIC_SSD is faster, and starts at 2560
      size_gb: 1024

  # One kind of node. For another kind, copy this module and the next, and add the new partition to the controller.
  - id: nodes
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      machine_type: $(vars.node_machine_type)
      node_count_dynamic_max: $(vars.node_count)
      # node_count_static: 1  # nodes that always run, so that a job starts at once
      # enable_spot_vm: true  # cheaper, but Google may stop a node at any time

  - id: batch
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [nodes]
    settings:
      partition_name: batch
      is_default: true
      exclusive: false  # a node may run one job after another
      suspend_time: 300  # seconds for which it is idle before its VM is deleted

  # The login VM and the controller always run. Neither has a public address: `clusterwright ssh` goes through IAP.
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
