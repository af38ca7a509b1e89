"""The forms that Google Cloud's names and identifiers must have."""

import re

NAME = r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?"
PROJECT = r"([-a-z0-9.]+:)?[a-z0-9]([-a-z0-9]*[a-z0-9])?"
METADATA_KEY = r"[a-zA-Z0-9-_]{1,128}"
BUCKET = r"[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]"
ROLE = r"((projects|organizations)/[^/]+/)?roles/[\w.]+"
MEMBER = (
    r"all(Authenticated)?Users|(user|group):\S+@\S+|serviceAccount:(\S+@\S+|\S+\.svc\.id\.goog\[\S+\])"
    r"|(domain|deleted|principal|principalSet|principalHierarchy|project(Owner|Editor|Viewer)):\S+"
)
SQL_TIER = r"db-(f1-micro|g1-small|n1-(standard|highmem)-\d+|custom-(\w+-)?\d+-\d+|(perf|memory)-optimized-.+|c4a-.+)"
STORAGE_CLASSES = (
    *("STANDARD", "NEARLINE", "COLDLINE", "ARCHIVE", "RAPID"),
    *("MULTI_REGIONAL", "REGIONAL", "DURABLE_REDUCED_AVAILABILITY"),
)


def is_bucket_name(name: str) -> bool:
    return bool(
        re.fullmatch(BUCKET, name)
        and all(0 < len(part) <= 63 for part in name.split("."))
        and not re.search(r"^goog|google|^\d+(\.\d+){3}$", name)
    )


def sql_edition_of(tier: str) -> str:
    return "ENTERPRISE_PLUS" if "optimized" in tier or "c4a" in tier else "ENTERPRISE"
