from clusterwright.cli.parser import Parser
from clusterwright.diagnostics import UserError
from clusterwright.terminal import echo


def define(parser: Parser) -> None:
    parser.description = "Fetch Terraform, Packer and providers ahead of time."

    command = parser.add_command("install").runs(_install, downloads=True)
    command.add_switch("--all", dest="everything", help="Also fetch Packer, Kubernetes and the less common providers.")
    command.add_switch("--kubernetes", help="Also fetch Helm, and the API server of the sandbox's GKE clusters.")

    command = parser.add_command("boot-root").runs(_boot_root, downloads=True)
    command.add_switch("--check", help="Build nothing. Exit with 1, and say why, if this machine cannot boot VMs.")
    command.add_switch("--remove", help="Remove the roots from the cache. Stop every sandbox first.")

    parser.add_command("path").runs(_path, downloads=True)


def _install(everything: bool, kubernetes: bool, download: bool) -> None:
    """Fetch OpenTofu, unless Terraform or OpenTofu is on PATH, and the providers for the sandbox.

    Other commands fetch what they need, so this is only for working offline later.
    """
    from clusterwright.tools import store, toolchain
    from clusterwright.tools.packages import API_SERVER, COMMON_PROVIDERS, ETCD, HELM, PROVIDERS, tools_directory

    echo(f"Terraform: {toolchain.terraform_path(download)}")
    if everything:
        echo(f"Packer: {toolchain.packer_path(download)}")
    if everything or kubernetes:
        store.install([API_SERVER, ETCD, HELM], download)
        echo(f"Kubernetes: {API_SERVER}, {ETCD}, {HELM}")
    providers = tuple(PROVIDERS) if everything else COMMON_PROVIDERS
    toolchain.sandbox_environment(providers, download)
    echo(f"Providers for the sandbox, in {tools_directory()}:")
    for source in providers:
        echo(f"  {source} {PROVIDERS[source].version}")


def _boot_root(check: bool, remove: bool, download: bool) -> None:
    """Build the Debian root on which the VMs of --boot run, and print its path."""
    from clusterwright.sandbox.boot import root
    from clusterwright.sandbox.boot.requirements import check_machine
    from clusterwright.sandbox.control import default_directory

    if check and remove:
        raise UserError("give --check or --remove, not both")
    if remove:
        root.remove_all()
        return
    check_machine(default_directory())
    echo("This machine can boot VMs." if check else root.ensure(download))


def _path(download: bool) -> None:
    """Print the path of the Terraform or OpenTofu that other commands run."""
    from clusterwright.tools import toolchain

    echo(toolchain.terraform_path(download))
