"""A picture of a blueprint: what it shows, where each part goes, and how that is written."""
