"""Mistakes that no module can see by itself."""
