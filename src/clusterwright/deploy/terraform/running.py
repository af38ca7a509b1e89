"""Terraform or OpenTofu, in one group's directory."""

import json
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from decimal import Decimal

from clusterwright.deploy.process import run_logged
from clusterwright.deploy.terraform import departures
from clusterwright.deploy.terraform.changes import Changes
from clusterwright.deploy.terraform.data_loss import data_deleted
from clusterwright.deploy.terraform.events import Event, module_of, parse_event
from clusterwright.deploy.terraform.held import Held, held_in
from clusterwright.deploy.terraform.log_masking import mask_in_diagnostics
from clusterwright.deploy.terraform.problems import Problems
from clusterwright.deploy.terraform.resource_changes import HIDDEN, deleting_all, read_plan
from clusterwright.deploy.terraform.stale_locks import own_stale_lock
from clusterwright.deploy.workbench import Workbench
from clusterwright.diagnostics import UserError
from clusterwright.folder import layout
from clusterwright.folder.deployment import DeployedGroup
from clusterwright.folder.files import PRIVATE, text_file
from clusterwright.folder.places import load_places
from clusterwright.folder.state import holds_resources, manages_resources, uses_backend
from clusterwright.folder.terraform_group import assignments
from clusterwright.gcp.credentials import LOG_IN
from clusterwright.hcl.printer import format_body
from clusterwright.hcl.values import Value
from clusterwright.tools.sharing import LOCK_FILE, sharing_providers
from clusterwright.tuples import NamedTuple

_MOST_LINES_SHOWN = 40
_HAS_CHANGES = 2
_SHORTEST_SECRET = 4
_STALE_INPUT = "for undeclared variable"


class TerraformFailed(UserError):
    diagnostics: Sequence[Event] = ()  # Terraform's errors, as it gave them


class Output(NamedTuple):
    value: Value
    sensitive: bool


class Terraform:
    def __init__(self, bench: Workbench, group: DeployedGroup) -> None:
        self.group = group
        self.warnings: list[str] = []  # of the last plan
        self._bench = bench
        self._plan_file = bench.scratch / f"{group.name}.tfplan"
        self._initialised = False
        self._broken_locks: set[str] = set()
        self._changes = Changes()  # of the last plan
        self._plan_json = ""  # likewise, once it has been asked for
        self._places = load_places(bench.deployment.root, bench.deployment.blueprint)

    def plan(self, destroy: bool = False, inputs: Mapping[str, Value] | None = None) -> Changes:
        """`inputs` take the place of those that were imported from earlier groups."""
        self._init()
        state, self._plan_json = self._state(), ""
        cleaning = departures.with_clean_up(state)
        departed = departures.departed(cleaning, self.group.directory)
        changes = self._changes = Changes(from_nothing=not manages_resources(state))
        flags = ["-json", "-detailed-exitcode", f"-out={self._plan_file}", *(["-destroy"] if destroy else [])]
        if inputs:
            file = self._plan_file.with_suffix(".tfvars")
            text_file(format_body(assignments(inputs)), PRIVATE).write(file)
            flags.append(f"-var-file={file}")
        with departures.standing_in(departed, self.group.directory, self._bench.scratch):
            if departed:
                self._run("init", ["-no-color"], lambda _: None)
            status, problems = self._run("plan", flags, changes.note, fine=(0, _HAS_CHANGES))
        if skipped := [module_of(address) for address in cleaning if address in changes.left_the_code]:
            raise UserError(
                f"what `{skipped[0]}` made at run time would be left behind, since another module has taken its id",
                "give the new module another id, or deploy once without either",
            )
        changes.sort(self.group.modules)
        changes.pending = status == _HAS_CHANGES
        self.warnings = [each for each in dict.fromkeys(problems.warnings) if not (inputs and _STALE_INPUT in each)]
        # The JSON plan takes seconds to print, so it is left unread where it can say nothing more.
        if destroy:
            changes.resources = [each for each in deleting_all(state) if each.address in changes.addresses]
        elif changes.pending and not (changes.only_adds and changes.from_nothing):
            changes.resources = read_plan(self._json_plan()).resources
        changes.losses = data_deleted(changes.resources)
        return changes

    def planned_outputs(self) -> dict[str, Value]:
        """Those that the last plan knows already."""
        return read_plan(self._json_plan()).outputs

    def read_resources(self, changes: Changes) -> Changes:
        """Fills in what `plan` left out of its last answer."""
        if changes.by_module and not changes.resources:
            changes.resources = read_plan(self._json_plan()).resources
        return changes

    def held(self) -> list[Held]:
        if uses_backend(self.group.directory):
            self._init()
        return held_in(self._state())

    def adopt(self, address: str, id: str) -> None:
        self._init()
        self._run("import", ["-no-color", address, id], lambda _: None)

    def forget(self, address: str) -> None:
        self._answer("state", "rm", address)

    def show_plan(self) -> str:
        return self._answer("show", "-no-color", str(self._plan_file))

    def apply(self, on_event: Callable[[Event], None]) -> None:
        """Exactly the plan that was made."""
        self._run("apply", ["-json", str(self._plan_file)], on_event)

    def outputs(self) -> dict[str, Output]:
        if uses_backend(self.group.directory):
            self._init()
        try:
            found = json.loads(self._state(), parse_float=Decimal)["outputs"]
        except (ValueError, KeyError, TypeError):  # it is encrypted, missing or damaged
            found = json.loads(self._answer("output", "-json"), parse_float=Decimal)
        return {name: Output(output["value"], output.get("sensitive", False)) for name, output in sorted(found.items())}

    def has_state(self) -> bool:
        return uses_backend(self.group.directory) or (self.group.directory / "terraform.tfstate").exists()

    def holds_resources(self) -> bool:
        if not uses_backend(self.group.directory):
            return holds_resources(self.group.directory)
        self._init()
        return holds_resources(self.group.directory) or manages_resources(self._answer("state", "pull"))

    def _json_plan(self) -> str:
        self._plan_json = self._plan_json or self._answer("show", "-json", str(self._plan_file))
        return self._plan_json

    def _without_secrets(self, said: str) -> str:
        """A provider may quote what it was sent. The log loses that too, since `status` repeats its refusals."""
        with suppress(UserError):
            secrets = {secret for each in read_plan(self._json_plan()).resources for secret in each.secrets()}
            longest_first = sorted((each for each in secrets if len(each) >= _SHORTEST_SECRET), key=len, reverse=True)
            mask_in_diagnostics(self._bench.log(self.group), longest_first)
            for secret in longest_first:
                said = said.replace(secret, HIDDEN)
        return said

    def _state(self) -> str | bytes:
        if uses_backend(self.group.directory) or (self.group.directory / "terraform.tfstate.d").is_dir():
            return self._answer("state", "pull")
        file = self.group.directory / "terraform.tfstate"
        return file.read_bytes() if file.exists() else b""

    def _init(self) -> None:
        if self._initialised:
            return
        (self.group.directory / departures.STAND_INS).unlink(missing_ok=True)  # of a run that was killed
        if sandbox := self._bench.deployment.sandbox:  # which takes whatever provider is installed now
            (self.group.directory / LOCK_FILE).unlink(missing_ok=True)
        with nullcontext(["-upgrade"]) if sandbox else sharing_providers(self.group.directory) as flags:
            self._run("init", ["-no-color", *flags], lambda _: None)  # unshielded, so git can ask for a passphrase
        self._initialised = True

    def _run(
        self, verb: str, flags: list[str], on_event: Callable[[Event], None], fine: tuple[int, ...] = (0,)
    ) -> tuple[int, Problems]:
        problems, log = Problems(self._places), self._bench.log(self.group)

        def read(line: str) -> None:
            event = parse_event(line)
            problems.note(line, event)
            if event:
                on_event(event)

        command = [str(self._bench.terraform()), verb, "-input=false", *flags]
        status = run_logged(command, self.group.directory, self._bench.environment, log, read, shielded=verb != "init")
        if status not in fine:
            said = problems.errors or [line for line in problems.other_lines if line.strip()][-_MOST_LINES_SHOWN:]
            text = "\n".join(dict.fromkeys(said))
            if (lock := own_stale_lock(text, log)) and lock not in self._broken_locks:
                self._broken_locks.add(lock)
                self._answer("force-unlock", "-force", lock)
                return self._run(verb, flags, on_event, fine)
            hint = f"{self._changes.advice(problems)}the full log is {log}"
            if self._bench.deployment.root.name.startswith(layout.TRIAL_PREFIX):
                hint = "nothing was changed"
            failure = self._failure(verb, self._without_secrets(text) if verb == "apply" else text, hint)
            failure.diagnostics = problems.diagnostics
            raise failure
        return status, problems

    def _answer(self, *arguments: str) -> str:
        """Not logged: these answers hold secrets."""
        result = subprocess.run(
            [self._bench.terraform(), *arguments],
            cwd=self.group.directory,
            env=self._bench.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode:
            raise self._failure(arguments[0], result.stderr.strip(), f"try it by hand in {self.group.directory}")
        return result.stdout

    def _failure(self, verb: str, said: str, hint: str) -> TerraformFailed:
        if any(words in " ".join(said.split()) for words in ("default credentials", "invalid_grant")):
            hint = f"{LOG_IN}; {hint}"
        program = self._bench.terraform().name
        return TerraformFailed(f"`{program} {verb}` failed in the group `{self.group.name}`:\n{said}", hint)
