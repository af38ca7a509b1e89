# Sets nearly every input. The variables are what the second deployment edits.
blueprint_name: everything
vars:
  deployment_name: everything_at_once_2026
  project_id: demo-project
  region: us-central1
  zone: us-central1-a
  labels: {team: physics}
  words: first
  small_machine: n2-standard-2
  sweep: true
  boot_gb: 80
  key: projects/demo-project/locations/us-central1/keyRings/ring/cryptoKeys/key
deployment_groups:
- group: main
  modules:
  - {id: network, source: modules/network/vpc}
  - {id: fast, source: modules/network/pre-existing-vpc, settings: {network_name: fast, subnetwork_name: fast}}
  - id: shared
    source: modules/file-system/pre-existing-network-storage
    settings: {server_ip: $controller, remote_mount: /srv/shared, local_mount: /$(vars.words), fs_type: nfs}

  - id: Small_Nodes_For_Debugging
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings: {machine_type: $(vars.small_machine), node_count_static: 1, zones: [us-central1-b], zone_target_shape: ANY}
  - id: full
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings:
      labels: {own: label}
      machine_type: n1-standard-8
      min_cpu_platform: Intel Skylake
      guest_accelerator: [{type: nvidia-tesla-t4, count: 2}]
      advanced_machine_features: {threads_per_core: 2, enable_nested_virtualization: true, visible_core_count: 2}
      instance_image: {project: demo-project, family: ours}
      instance_image_custom: true
      allow_automatic_updates: false
      disk_type: pd-ssd
      disk_size_gb: 70
      disk_auto_delete: false
      disk_labels: {disk: boot}
      disk_resource_manager_tags: {tagKeys/1: tagValues/2}
      disk_encryption_key: $(vars.key)
      disk_encryption_key_service_account: keys@demo-project.iam.gserviceaccount.com
      additional_disks:
      - {device_name: data, disk_size_gb: 20, disk_encryption_key: $(vars.key)}
      - {disk_type: local-ssd, device_name: scratch}
      additional_networks: [{subnetwork: $(fast.subnetwork_self_link)}]
      access_config: [{nat_ip: null, network_tier: STANDARD}]
      bandwidth_tier: gvnic_enabled
      can_ip_forward: true
      tags: [mpi]
      resource_manager_tags: {tagKeys/3: tagValues/4}
      metadata: {colour: blue}
      enable_oslogin: false
      service_account_email: worker@demo-project.iam.gserviceaccount.com
      service_account_scopes: [https://www.googleapis.com/auth/devstorage.read_only]
      enable_shielded_vm: true
      shielded_instance_config: {enable_secure_boot: false}
      enable_spot_vm: true
      spot_instance_config: {termination_action: DELETE}
      node_count_dynamic_max: 3
      node_conf: {Weight: 5, Reason: '"two words"'}
      enable_placement: false
      maintenance_interval: PERIODIC
      enable_maintenance_reservation: true
      enable_opportunistic_maintenance: true
      instance_properties: {scheduling: {hostErrorTimeoutSeconds: 90}}
      startup_script: echo "it's ${HOME} $(vars.words)"
      network_storage: [{server_ip: 10.9.9.9, remote_mount: /scratch, local_mount: /scratch/, fs_type: nfs}]
  - id: arm
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset
    use: [network]
    settings: {labels: {}, machine_type: c4a-standard-4, dws_flex: {max_run_duration: 3600}, enable_public_ips: true}
  - id: tpu
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset-tpu
    use: [network]
    settings: {node_type: v3-32, preemptible: true}
  - id: joiners
    source: modules/compute/schedmd-slurm-gcp-v6-nodeset-dynamic
    use: [network, controller]
    settings: {machine_type: e2-medium, feature: guest, startup_script: echo joined}
    outputs: [node_name_prefix, instance_template_self_link]

  - id: debug
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [Small_Nodes_For_Debugging, full]
    settings: {partition_name: debug, is_default: true, suspend_time: -1, partition_conf: {Comment: $(vars.words)}}
  - id: batch
    source: modules/compute/schedmd-slurm-gcp-v6-partition
    use: [full, arm]
    settings:
      partition_name: batch
      resume_timeout: 900
      suspend_timeout: 200
      partition_conf: {suspendtime: 30, DefMemPerCPU: null}
  - {id: tpus, source: modules/compute/schedmd-slurm-gcp-v6-partition, use: [tpu], settings: {partition_name: tpus}}
  - {id: guests, source: modules/compute/schedmd-slurm-gcp-v6-partition, use: [joiners], settings: {partition_name: guests}}

  - id: front_door
    source: modules/scheduler/schedmd-slurm-gcp-v6-login
    use: [network]
    settings:
      num_instances: 2
      machine_type: n2-standard-2
      enable_smt: true
      enable_login_public_ips: true
      disk_labels: {edition: $(vars.words)}
      additional_disks: [{device_name: work, disk_size_gb: 30}, {disk_type: local-ssd}]

  - id: controller
    source: modules/scheduler/schedmd-slurm-gcp-v6-controller
    use: [network, shared, debug, batch, tpus, guests, front_door]
    settings:
      machine_type: c4-standard-4
      disk_size_gb: $(vars.boot_gb)
      bucket_dir: /site/config/
      enable_cleanup_compute: $(vars.sweep)
      cloudsql: {server_ip: 10.1.2.3, user: slurm, password: 'hunter2"x', db_name: accounts}
      enable_slurm_auth: true
      slurm_key_mount: {server_ip: keys.example, remote_mount: /keys}
      enable_bigquery_load: true
      enable_debug_logging: true
      extra_logging_flags: {trace_api: true}
      endpoint_versions: {compute: v1}
      cloud_parameters: {tree_width: 64, private_data: [jobs, usage]}
      slurm_conf_tpl: modules/embedded/community/modules/scheduler/schedmd-slurm-gcp-v6-controller/etc/htc-slurm.conf.tpl
      slurmdbd_conf_tpl: modules/embedded/community/modules/scheduler/schedmd-slurm-gcp-v6-controller/etc/htc-slurmdbd.conf.tpl
      cgroup_conf_tpl: $(ghpc_stage("cgroup.conf"))
      prolog_scripts: [{filename: a.sh, content: echo a}]
      epilog_scripts: [{source: $(ghpc_stage("hooks"))/b.sh}]
      task_prolog_scripts: [{filename: c.sh, content: echo c}]
      task_epilog_scripts: [{filename: d.sh, content: echo d}]
      enable_external_prolog_epilog: true
      enable_chs_gpu_health_check_epilog: true
      controller_startup_script: echo controller $(vars.words)
      controller_startup_scripts_timeout: 1000
      login_startup_script: echo login $(vars.words)
      login_startup_scripts_timeout: 2000
      compute_startup_script: echo compute
      compute_startup_scripts_timeout: 0
      login_network_storage: [{remote_mount: results, local_mount: /results, fs_type: gcsfuse}]
    outputs: [slurm_cluster_name, slurm_bucket_path, slurm_controller_instance, slurm_login_instances]
