"""Shared by the commands that modules run from inside Terraform."""

import os

from clusterwright.deploy.pace import SANDBOX_PACE, Pace
from clusterwright.deploy.terraform.narration import MARK
from clusterwright.sandbox.environment import points_at_sandbox
from clusterwright.terminal import echo


def say(text: str) -> None:
    """`deploy` and `destroy` show this as the step in progress."""
    echo(MARK + text)


def in_sandbox() -> bool:
    return points_at_sandbox(os.environ)


def pace() -> Pace:
    return SANDBOX_PACE if in_sandbox() else Pace()
