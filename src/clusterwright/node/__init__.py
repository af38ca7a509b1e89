"""What runs on a cluster's VMs: Python 3.8 or later, the standard library, and relative imports only.

The directory is also a Terraform module, whose output is these files.
"""
