# VMs that share /home and run a script of yours, with no scheduler

blueprint_name: vms

# A variable fills every setting of the same name. Change one for a single run with --vars NAME=VALUE.
vars:
  deployment_name: vms
  project_id: my-project
  region: us-central1
  zone: us-central1-a
  node_machine_type: n2-standard-4
  node_count: 2  # they run, and are billed, until `destroy`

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

  # Runs as root at each boot, after the mounts. $(...) is worked out from the blueprint; \$(...) is left to the shell.
  - id: setup
    source: modules/scripts/startup-script
    settings:
      runners:
      - type: shell
        destination: setup.sh
        content: |
          #!/bin/sh
          echo "\$(hostname) has joined $(vars.deployment_name)" >> /home/joined.txt

  - id: nodes
    source: modules/compute/vm-instance
    use: [network, home, setup]
    settings:
      machine_type: $(vars.node_machine_type)
      instance_count: $(vars.node_count)
      disable_public_ips: true  # `clusterwright ssh` goes through IAP
      # spot: true  # cheaper, but Google may stop a VM at any time
    outputs: [name, internal_ip]  # shown after `deploy`

  # Holds `deploy` until the script has run everywhere, and fails it if the script fails.
  - id: ready
    source: modules/scripts/wait-for-startup
    settings:
      instance_names: $(nodes.name)
