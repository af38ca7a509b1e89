"""Runs the modules' own code as far as is possible with no provider: what would be made, and what would be refused."""
