blueprint_name: machines
vars:
  deployment_name: google-lab
  project_id: demo-project
  region: us-central1
  zone: us-central1-a
  machine: n2-standard-2
  family: debian-12
  size: 50
  ssds: 1
  greeting: hello
  blob: $(ghpc_stage("blob"))
deployment_groups:
- group: main
  modules:
  - id: network
    source: modules/network/vpc
    settings: {enable_cloud_router: false, enable_iap_ssh_ingress: false, enable_internal_traffic: false}
  - id: script
    source: modules/scripts/startup-script
    settings:
      bucket_viewers: [user:someone@example.com]
      debug_file: debug.sh
      compute_endpoint_version: beta
      gcloud_path_override: /opt/sdk/bin
      runners:
      - {type: data, destination: /opt/blob, source: $(vars.blob)}
      - {type: data, destination: /opt/empty, content: ""}
      - type: shell
        destination: greet.sh
        args: $(vars.greeting) secret-argument
        content: echo "$* $CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE ${PATH%%:*}" >"$HOME/greeting"
  - id: plain
    source: modules/compute/vm-instance
    use: [network, script]
    settings:
      machine_type: $(vars.machine)
      disk_size_gb: $(vars.size)
      allow_automatic_updates: false
      metadata: {startup-script: echo last >>"$HOME/greeting"}
  - id: scratch
    source: modules/compute/vm-instance
    settings:
      name_prefix: Scratch_Space
      machine_type: n1-standard-4
      local_ssd_count: $(vars.ssds)
      guest_accelerator: [{type: nvidia-tesla-t4, count: 1}]
      spot: true
      threads_per_core: 2
      enable_oslogin: DISABLE
      allocate_ip: {address_type: EXTERNAL, network_tier: STANDARD}
      additional_persistent_disks: {count: 2, size: 20}
    outputs: [external_ip, name]
  - id: kept
    source: modules/compute/vm-instance
    settings:
      name_prefix: kept
      add_deployment_name_before_prefix: true
      machine_type: c3-standard-44-lssd
      bandwidth_tier: tier_1_enabled
      instance_image: {project: debian-cloud, family: $(vars.family)}
      auto_delete_boot_disk: false
      placement_policy: {collocation: COLLOCATED, max_distance: 2}
      reservation_name: booked
      allocate_ip: {}
      network_interfaces:
      - {subnetwork: $(network.subnetwork_self_link), network_ip: 10.0.0.9}
      - {network: default}
    outputs: [external_ip, internal_ip]
  - id: wait
    source: community/modules/scripts/wait-for-startup
    settings: {instance_name: "$(plain.name[0])", instance_names: $(scratch.name)}
