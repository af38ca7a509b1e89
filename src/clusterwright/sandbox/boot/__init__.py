"""VMs that really run, as Linux namespaces.

`fleet` runs in the sandbox's process, follows the store and serves the VMs. `supervisor` is a second process, in
namespaces of its own, that starts them. `guest` holds the programs that are laid over the Debian root.
"""
