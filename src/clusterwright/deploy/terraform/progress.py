"""Shows how far each module is: as bars on a terminal, and as plain lines elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column

from clusterwright.deploy.terraform.changes import Changes
from clusterwright.deploy.terraform.events import Event, module_of
from clusterwright.deploy.terraform.narration import Narration
from clusterwright.terminal import echo

_DOING = {"create": "creating", "update": "changing", "delete": "destroying", "replace": "replacing"}
_QUIET_SECONDS = 60


@dataclass
class _Module:
    name: str
    steps: int
    done: int = 0
    failed: bool = False
    running: dict[tuple[str, str], str] = field(default_factory=dict)
    started: float | None = None
    last_line: float = 0
    narrations: dict[str, Narration] = field(default_factory=dict)  # by resource
    last_step: str = ""

    def note(self, event: Event) -> None:
        hook = event["hook"]
        if event["type"] == "provision_progress":
            self.narrations.setdefault(hook["resource"]["addr"], Narration()).note(hook["output"])
            return
        step = (hook["resource"]["addr"], hook["action"])
        if event["type"] in ("apply_start", "apply_progress"):
            self.running[step] = f"{_DOING[hook['action']]} {hook['resource']['resource_type']}"
        else:
            self.running.pop(step, None)
            self.done += event["type"] == "apply_complete"
            self.failed |= event["type"] == "apply_errored"

    @property
    def step(self) -> str:
        """What a command of ours that the module is running last said."""
        steps = (self.narrations[address].step for address, _ in self.running if address in self.narrations)
        return next(filter(None, steps), "")

    @property
    def status(self) -> str:
        if self.failed:
            return "failed"
        return "done" if self.done >= self.steps else self.step or next(iter(self.running.values()), "waiting")


@contextmanager
def showing_progress(changes: Changes) -> Iterator[Callable[[Event], None]]:
    modules = {name: _Module(name, steps) for name in changes.by_module if (steps := changes.steps(name))}
    console = Console()
    with _then_warnings(modules), _bars(console, modules) if console.is_interactive else _lines() as show:

        def note(event: Event) -> None:
            applying = event["type"].startswith("apply_") and event["hook"].get("action") in _DOING
            if applying or event["type"] == "provision_progress":
                module = modules.get(module_of(event["hook"]["resource"]["addr"]))
                if module:
                    module.note(event)
                    with suppress(OSError):  # with the terminal gone, the apply must still be seen to its end
                        show(module)

        yield note


@contextmanager
def _then_warnings(modules: dict[str, _Module]) -> Iterator[None]:
    """Below the bars, and also when the run fails: what was left behind may be why."""
    try:
        yield
    finally:
        narrations = (narration for module in modules.values() for narration in module.narrations.values())
        with suppress(OSError):
            for line in (line for narration in narrations for line in narration.warnings):
                echo(line, err=True)


@contextmanager
def _bars(console: Console, modules: dict[str, _Module]) -> Iterator[Callable[[_Module], None]]:
    status = TextColumn("{task.fields[status]}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    name = TextColumn("  {task.description}", markup=False)
    with Progress(name, BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), status, console=console) as bars:
        tasks = {key: bars.add_task(key, start=False, total=m.steps, status=m.status) for key, m in modules.items()}

        def show(module: _Module) -> None:
            bars.start_task(tasks[module.name])
            bars.update(tasks[module.name], completed=module.done, status=module.status)

        yield show


@contextmanager
def _lines() -> Iterator[Callable[[_Module], None]]:
    ended = set()

    def show(module: _Module) -> None:
        now = time.monotonic()
        if module.name in ended:
            return
        if module.started is None:
            module.started = now
            text = "started"
        elif module.status in ("done", "failed"):
            ended.add(module.name)
            text = f"{module.status} after {now - module.started:.0f} s"
        elif module.step not in ("", module.last_step):
            text = module.last_step = module.step
        elif now - module.last_line >= _QUIET_SECONDS:
            text = f"{module.status} ({module.done} of {module.steps} done)"
        else:
            return
        module.last_line = now
        echo(f"  {module.name}: {text}")

    yield show
