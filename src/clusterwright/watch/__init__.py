"""Reads what a deployment is doing. Nothing here changes a folder or the cloud, or takes a lock."""
