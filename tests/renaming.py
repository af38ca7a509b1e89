"""Gives every module of a blueprint another id, as a user would."""

import re

import yaml


def all_renamed(text):
    blueprint = yaml.safe_load(text)
    modules = [module for group in blueprint["deployment_groups"] for module in group["modules"]]
    ids = "|".join(module["id"] for module in modules)
    for module in modules:
        module["renamed_from"] = [*module.get("renamed_from", ()), module["id"]]
        module["id"] += "_new"
        module["use"] = [f"{used}_new" for used in module.get("use", ())]
    return re.sub(rf"\$\(({ids})\.", r"$(\1_new.", yaml.safe_dump(blueprint, width=10**6, sort_keys=False))
