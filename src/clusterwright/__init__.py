"""Build HPC and AI clusters on Google Cloud from a YAML blueprint."""

__version__ = "0.4.1"
