"""The process that holds every VM, network and mount. It has one thread, because it forks.

It is process 1 of its namespaces and works in the sandbox's directory. When it ends, the kernel removes the rest.
"""
