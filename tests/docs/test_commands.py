"""Every command that the manual shows is one that the command line takes."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from support.cli import commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
CALL = re.compile(r"(?:^|\s)(?:ortinstall|ortinstall\.pyz|scripts/install\.py) ([a-z].*?)(?: [>|#] .*)?$")


def shown_lines(page):
    blocks = re.findall(r"^ *```(sh|console)\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [line for kind, text in blocks for line in text.splitlines() if kind == "sh" or line.startswith("$ ")]


def parse(text):
    """Raises as the command line would, and runs nothing."""
    words, known = shlex.split(text), commands()
    length = 2 if words[0] == "matrix" else 1
    known[" ".join(words[:length])].make_context("ortinstall", words[length:])


@pytest.mark.parametrize("page", [page for page in PAGES if shown_lines(page)], ids=lambda page: page.name)
def test_the_commands_parse_and_their_scripts_exist(page):
    for line in shown_lines(page):
        for script in re.findall(r"scripts/\S+\.py", line):
            assert (ROOT / script).is_file(), line
        if call := CALL.search(line):
            parse(call[1])


def test_every_guide_shows_a_command_that_is_checked():
    for page in (ROOT / "README.md", *(ROOT / "docs/guides").iterdir()):
        assert any(map(CALL.search, shown_lines(page))), page


@pytest.mark.parametrize("text", ["apply --nope", "export --format nope", "nope"])
def test_a_wrong_command_is_noticed(text):
    with pytest.raises((typer.TyperException, KeyError)):
        parse(text)
