"""Terraform's resource types for things that Compute Engine has in a zonal or global form, and a regional one."""

TEMPLATES = ("google_compute_instance_template", "google_compute_region_instance_template")
VM_GROUPS = ("google_compute_instance_group_manager", "google_compute_region_instance_group_manager")
