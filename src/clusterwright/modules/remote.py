"""From a remote source to a module inside a download."""

import posixpath
from pathlib import Path, PurePosixPath

from clusterwright.diagnostics import UserError, nearest
from clusterwright.modules.addresses import Address, BucketPackage, GitPackage, parse_address, without_secrets
from clusterwright.modules.downloads import Download
from clusterwright.modules.git import GitPackages
from clusterwright.modules.interface import InterfaceReader
from clusterwright.modules.module import Kind, Module


class RemoteModules:
    def __init__(self, reader: InterfaceReader) -> None:
        self._reader = reader
        self._git = GitPackages()
        self._downloads: dict[GitPackage | BucketPackage, Download | UserError] = {}

    def find(self, source: str, kind: Kind | None) -> Module:
        address = parse_address(source)
        download = self._download(address.package)
        subdirectory = _locate(address, download)
        directory = download.root / subdirectory
        kind = kind or self._reader.kind_of(directory)
        _refuse_dropped_links(download, [subdirectory])
        label = without_secrets(source).partition("?")[0]
        interface = self._reader.read(directory, kind, label, download.root)
        _refuse_dropped_links(download, [posixpath.join(subdirectory, call) for call in interface.local_calls])
        if address.names_package or any(call.startswith("..") for call in interface.local_calls):
            return Module("remote", source, download.root, subdirectory, interface, kind=kind)
        return Module("remote", source, directory, "", interface, kind=kind)

    def _download(self, package: GitPackage | BucketPackage) -> Download:
        if package not in self._downloads:
            try:
                self._downloads[package] = self._fetch(package)
            except UserError as error:
                self._downloads[package] = error
        found = self._downloads[package]
        if isinstance(found, UserError):
            raise UserError(found.message, found.hint)
        return found

    def _fetch(self, package: GitPackage | BucketPackage) -> Download:
        if isinstance(package, GitPackage):
            return self._git.fetch(package)
        from clusterwright.modules.bucket import fetch_from_bucket

        return fetch_from_bucket(package)


def _locate(address: Address, download: Download) -> str:
    """The module's directory inside the download, with any wildcard filled in as Terraform does."""
    wanted, root = address.subdirectory, download.root
    if (root / wanted).is_dir():
        return wanted
    _refuse_dropped_links(download, [wanted])
    matches = [path for path in root.glob(wanted.replace("**", "*")) if path.is_dir()]
    if len(matches) == 1:
        return matches[0].relative_to(root).as_posix()
    if matches:
        raise UserError(f"`{wanted}` matches {len(matches)} directories of the package", "name one of them")
    raise UserError(f"the package has no directory `{wanted}`", _directory_hint(address, root))


def _directory_hint(address: Address, root: Path) -> str:
    parent, name = posixpath.split(address.subdirectory)
    if not address.names_package and address.subdirectory.startswith(("tree/", "blob/")):
        return "this is a web page's address: write `github.com/ORG/REPO//DIRECTORY?ref=REF`"
    if (root / parent).is_dir() and (match := nearest(name, sorted(p.name for p in (root / parent).glob("*/")))):
        return f"did you mean `{posixpath.join(parent, match)}`?"
    return "check the path, and that it exists at this revision"


def _refuse_dropped_links(download: Download, directories: list[str]) -> None:
    """A link that leaves the package matters only on the way to these directories, or inside them."""
    used = [PurePosixPath(posixpath.normpath(directory)) for directory in directories]
    for link in map(PurePosixPath, download.dropped_links):
        if any(link.is_relative_to(directory) or directory.is_relative_to(link) for directory in used):
            raise UserError(
                f"`{link}` is a symbolic link that leads outside the package",
                "in the package, replace the link with the file or directory itself",
            )
