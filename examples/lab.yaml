# A laboratory's cluster: tightly coupled CPU nodes, Spot GPU nodes, fast /home, a bucket and a licence server.
#
#   Rehearse it:  clusterwright deploy examples/lab.yaml --sandbox
#   Deploy it:    clusterwright deploy examples/lab.yaml --vars project_id=YOUR-PROJECT

blueprint_name: lab

vars:
  deployment_name: lab
  project_id: my-project
  region: us-central1
  zone: us-central1-a
  labels:
    team: chemistry

deployment_groups:
- group: base  # what outlives the cluster
  modules:
  - id: network
    source: modules/network/vpc
    settings:
      subnetworks:
      - subnet_name: $(vars.deployment_name)-compute
        subnet_ip: 10.20.0.0/20
      firewall_rules:
      - name: $(vars.deployment_name)-licences
        ranges: [192.0.2.0/24]  # the campus
        target_tags: [licence-server]
        allow:
        - protocol: tcp
          ports: [27000-27009]

  - id: home
    source: modules/file-system/filestore
    use: [network]
    settings:
      local_mount: /home
      filestore_tier: BASIC_SSD
      size_gb: 2560

  - id: results
    source: modules/file-system/cloud-storage-bucket
    settings:
      name_prefix: results
      random_suffix: true
      local_mount: /results
      lifecycle_rules:
      - action: {type: Delete}
        condition: {age: 30, matches_prefix: tmp/}

  - id: account
    source: modules/project/service-account
    settings:
      name: licences
      project_roles: [logging.logWriter]

  - id: licences
    source: modules/compute/vm-instance
    use: [network, account]
    settings:
      machine_type: e2-standard-2
      disk_type: pd-balanced
      disk_size_gb: 50
      tags: [licence-server]

- group: cluster
  modules:
  - id: cpu_nodes
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      machine_type: c2-standard-60
      node_count_dynamic_max: 20
      bandwidth_tier: tier_1_enabled
      enable_placement: true

  - id: cpu
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [cpu_nodes]
    settings:
      partition_name: cpu
      is_default: true
      partition_conf:
        MaxTime: 2-00:00:00

  - id: gpu_nodes
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      machine_type: n1-standard-8
      guest_accelerator:
      - type: nvidia-tesla-t4
        count: 1
      node_count_dynamic_max: 4
      enable_placement: false
      enable_spot_vm: true
      disk_type: pd-ssd
      disk_size_gb: 200

  - id: gpu
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [gpu_nodes]
    settings:
      partition_name: gpu
      exclusive: false

  - id: login
    source: modules/scheduler/schedmd-slurm-gcp-v6-login
    use: [network]
    settings:
      machine_type: n2-standard-4

  - id: controller
    source: modules/scheduler/schedmd-slurm-gcp-v6-controller
    use: [network, home, results, cpu, gpu, login]
    settings:
      machine_type: n2-standard-4
