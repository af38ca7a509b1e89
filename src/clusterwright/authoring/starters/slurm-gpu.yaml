# A Slurm cluster of GPU nodes, with a bucket for data

blueprint_name: slurm-gpu

# A variable fills every setting of the same name. Change one for a single run with --vars NAME=VALUE.
vars:
  deployment_name: gpu
  project_id: my-project
  region: us-central1
  zone: us-central1-a
  node_machine_type: g2-standard-8  # one that comes with GPUs; an N1 needs the setting guest_accelerator
  node_count: 4  # the most that run at once; the project needs GPU quota for them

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

  # For data sets and checkpoints. `destroy` fails while it holds objects, so it never deletes them.
  - id: data
    source: modules/file-system/cloud-storage-bucket
    settings:
      name_prefix: data
      random_suffix: true  # a bucket's name must be unique in all of Google Cloud
      local_mount: /data
      mount_options: defaults,_netdev,implicit_dirs,allow_other,dir_mode=777,file_mode=666  # every user may write
    outputs: [gcs_bucket_path]  # shown after `deploy`

  # Slurm learns the GPUs from the machine type. A job asks for them with --gpus=1.
  - id: nodes
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      machine_type: $(vars.node_machine_type)
      node_count_dynamic_max: $(vars.node_count)
      disk_size_gb: 200  # room for containers
      enable_placement: false  # nodes start wherever there are GPUs; true keeps them close, for jobs that span several
      # GPUs are often sold out. Each of these is another way to get them:
      # reservation_name: my-reservation
      # dws_flex: {enabled: true}  # wait in Google's queue
      # enable_spot_vm: true  # cheaper, but Google may stop a node at any time

  - id: gpu
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [nodes]
    settings:
      partition_name: gpu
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
    use: [network, home, data, gpu, login]
    settings:
      machine_type: n2-standard-4
