import shlex
import subprocess

import pytest
from in_process import invoke

from clusterwright.cli.root import run


@pytest.mark.parametrize(
    ("shell", "words", "cursor", "answer"),
    [
        ("bash", "--no-color des", "2", "plain,destroy\n"),
        ("bash", "tele", "1", ""),
        ("bash", "job ", "2", ""),
        ("bash", "sandbox fault c", "3", "plain,clear\n"),
        ("bash", "create --force --f", "3", ""),
        ("bash", "create --vars a --var", "4", "plain,--vars\n"),
        ("bash", "create -wl W", "3", "plain,warning\n"),
        ("bash", "create --validation-level = e", "4", "plain,error\n"),
        ("bash", "create 'my b", "2", "file,my b\n"),
        ("bash", "create -- -", "3", "file,-\n"),
        ("zsh", "create --out=", "2", "dir\n\n_\n"),
        ("zsh", "gra", "1", "plain\ngraph\nDraw a blueprint.\n"),
        ("fish", "gra", "gra", "plain,graph\tDraw a blueprint.\n"),
        ("fish", "create -o ", "", "dir,\n"),
    ],
)
def test_a_script_is_answered_in_the_form_that_saved_ones_read(monkeypatch, capsys, shell, words, cursor, answer):
    monkeypatch.setenv("_CLUSTERWRIGHT_COMPLETE", f"{shell}_complete")
    monkeypatch.setenv("COMP_WORDS", f"clusterwright {words}")
    monkeypatch.setenv("COMP_CWORD", cursor)
    assert (run([]), capsys.readouterr().out) == (0, answer)


def test_the_variable_also_asks_for_a_script(monkeypatch, capsys):
    monkeypatch.setenv("_CLUSTERWRIGHT_COMPLETE", "zsh_source")
    assert (run([]), capsys.readouterr().out) == (0, invoke("completion", "zsh").stdout)
    monkeypatch.setenv("_CLUSTERWRIGHT_COMPLETE", "csh_source")
    assert (run([]), capsys.readouterr().out) == (1, "")


def test_bash_completes_commands_and_flags(project, workspace):
    project.write("bin/clusterwright", f'#!/bin/sh\nexec {shlex.join(workspace.command)} "$@"\n').chmod(0o755)
    session = """
        PATH=$PWD/bin:$PATH; eval "$(clusterwright completion bash)"
        COMP_WORDS=(clusterwright des) COMP_CWORD=1; _clusterwright_completion clusterwright
        COMP_WORDS=(clusterwright deploy --auto) COMP_CWORD=2; _clusterwright_completion clusterwright
        echo "${COMPREPLY[@]}"
    """
    said = subprocess.check_output(["bash", "-c", session], cwd=project.path, env=workspace.environment, text=True)
    assert said == "destroy --auto-approve\n"


@pytest.mark.parametrize("shell", ["zsh", "fish", "powershell"])
def test_other_shells_get_a_script_that_calls_back(shell):
    assert "_CLUSTERWRIGHT_COMPLETE" in invoke("completion", shell).stdout
