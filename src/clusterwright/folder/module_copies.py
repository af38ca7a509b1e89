"""Copies the modules in use into the folder, and says how each group's Terraform finds them."""

import hashlib
import os
import posixpath
from pathlib import Path

from clusterwright.expand.expansion import Instance
from clusterwright.expand.providers import beta_settings
from clusterwright.folder import layout
from clusterwright.folder.files import File, Files, copied_mode, copy_of
from clusterwright.modules.files import is_working_state
from clusterwright.modules.library import BETA_FILES, deployed_files
from clusterwright.modules.module import Module
from clusterwright.modules.shelf import Shelf


class ModuleCopies:
    def __init__(self, shelf: Shelf, sandbox: bool) -> None:
        self.files: Files = {}
        self._shelf = shelf
        self._sandbox = sandbox
        self._copied: dict[str, Path] = {}
        self._built_ins: set[str] = set()

    def for_terraform(self, instance: Instance) -> str:
        """The `source` of its `module` block."""
        module = instance.module
        if module.origin == "builtin":
            return "../" + self._built_in(module, beta=not self._sandbox and bool(beta_settings(instance)))
        if module.origin == "remote" and not self._sandbox:  # the sandbox's Terraform has no route out
            return module.source
        directories = [module.directory, *(_joined(module.directory, call) for call in module.interface.local_calls)]
        if module.origin == "remote":
            directories = [module.package]
        top = Path(os.path.commonpath(directories))
        home = self._home(instance.group, module)
        for directory in directories:
            self._copy(directory, _below(home, directory.relative_to(top)))
        return "./" + _below(home, module.directory.relative_to(top)).partition("/")[2]

    def for_packer(self, instance: Instance) -> str:
        """The directory in which Packer runs."""
        module, home = instance.module, f"{instance.group}/{instance.spec.id.value}"
        whole_package = module.origin == "remote"
        self._copy(module.package if whole_package else module.directory, home)
        return _below(home, Path(module.subdirectory)) if whole_package else home

    def _built_in(self, module: Module, beta: bool) -> str:
        home = f"{layout.BUILT_INS}/{module.subdirectory}{'-beta' if beta else ''}"
        if home not in self._built_ins:
            for call in module.interface.local_calls:
                callee = posixpath.normpath(f"{module.subdirectory}/{call}")
                source = os.path.normpath(f"{module.package}/{callee}")
                self._take_from_shelf(source, posixpath.normpath(f"{layout.BUILT_INS}/{callee}"))
            self._take_from_shelf(f"{module.package}/{module.subdirectory}", home)
            if beta:
                self.files |= copy_of(module.directory / BETA_FILES, home)
        return home

    def _take_from_shelf(self, directory: str, destination: str) -> None:
        if destination not in self._built_ins:
            self._built_ins.add(destination)
            for path, (data, mode, digest) in deployed_files(self._shelf, directory).items():
                self.files[f"{destination}/{path}"] = File(data, copied_mode(mode), digest)

    def _home(self, group: str, module: Module) -> str:
        normal = posixpath.normpath(module.source)
        digest = hashlib.md5(os.fsencode(normal), usedforsecurity=False).hexdigest()
        base = posixpath.basename(normal) if module.origin == "local" and normal.strip("./") else "module"
        homes = (f"{group}/modules/{base}-{digest[:length]}" for length in (4, len(digest)))
        return next(home for home in homes if self._copied.setdefault(f"{home}/", module.directory) == module.directory)

    def _copy(self, directory: Path, destination: str) -> None:
        if destination not in self._copied:
            self._copied[destination] = directory
            self.files |= copy_of(directory, destination, is_working_state)


def _joined(directory: Path, relative: str) -> Path:
    return Path(os.path.normpath(directory / relative))


def _below(home: str, relative: Path) -> str:
    return "/".join([home, *relative.parts])
