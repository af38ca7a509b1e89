"""Pretend VMs that share /apps, with stand-ins for accounts and Python, and local git repositories to install from."""

import subprocess
from contextlib import ExitStack
from shutil import which

from blueprints import VARIABLES, Project, blueprint
from vm_support import pretend_vm

from clusterwright.hcl.values import to_plain

STAND_INS = {
    "getent": 'grep -sE "^$2:|^[^:]*:x:$2:" "$R/etc/$1"',
    "groupadd": 'echo "$3:x:$2:" >>"$R/etc/group"',
    "useradd": 'for name; do :; done; echo "$name:x:900:900::$R/var/lib/$name:/bin/bash" >>"$R/etc/passwd"',
    "runuser": 'export USER=$2; shift 3; exec "$@"',
    "chown": "",
    "python3": '[ "$2" != venv ] || { mkdir -p "$3/bin" && cp "$0" "$3/bin/python"; }',
    "apt-get": "",
}


def outputs(directory, modules):
    """A function from MODULE and OUTPUT to the value that the preview gives."""
    preview = Project(directory).preview(blueprint(modules, variables=VARIABLES))
    return lambda module, name: to_plain(preview.output(module, name).value)


class Site(ExitStack):
    def __init__(self, directory):
        super().__init__()
        self.directory, self.apps, self.count = directory, directory / "apps", 0
        self.apps.mkdir()

    def vm(self, *programs):
        """`programs` are further ones that its image has, and that do nothing."""
        self.count += 1
        directory = self.directory / f"vm{self.count}"
        vm = self.enter_context(pretend_vm(directory))
        vm.name = directory.name
        (vm.root / "apps").symlink_to(self.apps)
        (vm.root / "tmp").mkdir()
        vm.write("etc/os-release", "ID=debian\nVERSION_ID=12\nVERSION_CODENAME=bookworm\n")
        for name in ("git", "find", "printenv"):
            (vm.bin / name).symlink_to(which(name))
        for name, body in (STAND_INS | dict.fromkeys(programs, "")).items():
            vm.stand_in(name, body)
        return vm

    def start(self, vm, script, beat=2):
        """A VM that is silent for 24 beats is taken for dead, so a short beat is only for tests of that."""
        path = vm.root.parent / "runner"
        path.write_text(script)
        environment = {
            "PATH": f"{vm.bin}:{vm.root}/usr/local/bin",
            "HOME": str(vm.root),
            "HOSTNAME": vm.name,
            "TMPDIR": str(vm.root / "tmp"),
            "CLUSTERWRIGHT_ROOT": str(vm.root),
            "CLUSTERWRIGHT_WAIT_SECONDS": "0",
            "CLUSTERWRIGHT_BEAT_SECONDS": str(beat),
            "CLUSTERWRIGHT_STORAGE_URL": f"http://{vm.address}",
            "GCE_METADATA_HOST": vm.address,
            "GIT_ALLOW_PROTOCOL": "file",
        }
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen([vm.bin / "bash", path], env=environment, text=True, **streams)
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, vm, script, status=0):
        return finish(self.start(vm, script), status)


def finish(process, status=0):
    console = process.communicate(timeout=120)[0]
    assert process.returncode == status, console
    return console


def read_until(process, text):
    console = ""
    while text not in console:
        line = process.stdout.readline()
        assert line, console
        console += line
