"""The manual's command lines parse, and its links and paths lead somewhere."""

import re
import shlex
from functools import cache

import click
import pytest

from frontend.cli import COMMANDS, cli
from tests.manual_pages import INDEX, PAGES, ROOT

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
FENCE = re.compile(r"```(\w*)\n(.*?)```", re.S)
# After a prompt, variables, a path, or a container's name; not `--owner runewars`.
PROGRAM = re.compile(r"(?:^(?:\$ )?(?:[A-Z_]+=\S+ )*|/bin/|web-1 )(?:runewars|\./run) (.*)")


def code_in(text):
    """Each line of a shell block, and each span of inline code."""
    for language, block in FENCE.findall(text):
        if language in ("console", "sh", "bash", ""):
            yield from (line.strip() for line in block.splitlines())
    yield from (" ".join(span.split()) for span in re.findall(r"`([^`]+)`", FENCE.sub("", text)))


def command_lines(text):
    for code in code_in(text):
        if found := PROGRAM.search(code):
            # Optional parts are in brackets, and N is any number.
            line = re.sub(r"\bN\b", "1", re.sub(r"[\[\]]", "", found[1]))
            yield shlex.split(line, comments=True)


def fault_in(words):
    name, *arguments = words or ["serve"]
    if name == "test":
        paths = [word for word in arguments if word.startswith("tests/")]
        return next((f"no {path}" for path in paths if not (ROOT / path).exists()), None)
    if name == "install":
        locks = [ROOT / f"deploy/requirements-{extra}.txt" for extra in arguments]
        return next((f"no {lock.name}" for lock in locks if not lock.exists()), None)
    context = click.Context(cli)
    try:
        if name.startswith("-"):
            cli.make_context("runewars", words)
        elif command := cli.get_command(context, name):
            command.make_context(name, list(arguments), context)
    except click.MissingParameter as error:
        return str(error) if arguments else None  # A sentence may just name a command.
    except click.UsageError as error:
        return error.format_message()
    except click.exceptions.Exit:
        pass
    return None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page, text):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", text)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@every_page
def test_each_command_line_parses(page):
    lines = command_lines(page.read_text(encoding="utf-8"))
    assert [(words, fault) for words in lines if (fault := fault_in(words))] == []


@every_page
def test_each_link_resolves(page):
    assert list(broken_links(page, page.read_text(encoding="utf-8"))) == []


@every_page
def test_each_file_and_module_named_exists(page):
    code = "\n".join(code_in(page.read_text(encoding="utf-8")))
    paths = re.findall(r"(?<![\w/.])(?:tests|frontend|runewars_core)/[a-z_0-9/.-]*(?![\w*])", code)
    paths += re.findall(r"(?<![\w/.])(?:tournaments|replays)/[a-z_0-9/]+\.py", code)
    modules = [name.replace(".", "/") for name in re.findall(r"python -m (\w+\.[\w.]+)", code)]
    missing = [path for path in paths if not (ROOT / path).exists()]
    missing += [name for name in modules if not any(ROOT.glob(f"{name}*"))]
    assert missing == []


@cache
def source_files():
    folders = ("frontend", "replays", "runewars_core", "tests", "tournaments")
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.*"))
    return [path.as_posix() for path in paths]


def unknown_short_paths(text):
    names = re.findall(r"`([a-z][a-z_0-9/-]*\.(?:py|js|css))`", FENCE.sub("", text))
    return [name for name in names if not any(f.endswith(f"/{name}") for f in source_files())]


@every_page
def test_each_file_named_by_the_end_of_its_path_exists(page):
    assert unknown_short_paths(page.read_text(encoding="utf-8")) == []


def test_every_page_is_in_the_index_and_every_command_in_a_page():
    index = INDEX.read_text(encoding="utf-8")
    names = [page.relative_to(INDEX.parent).as_posix() for page in PAGES[1:] if page != INDEX]
    assert [name for name in names if f"({name}" not in index] == []
    docs = [page.read_text(encoding="utf-8") for page in PAGES[1:]]
    shown = {words[0] for text in docs for words in command_lines(text) if words}
    shown |= {code.split()[0] for text in docs for code in code_in(text) if code}
    assert set(COMMANDS) <= shown


def test_planted_faults_are_found():
    text = """`runewars rank x.csv`, `./run odds --dice red=1` and `./run test tests/none`.
```console
$ runewars replay game.jsonl --after 4  # a comment
```
[one](none.md) [two](architecture.md#none) [three](architecture.md#the-engine)"""
    assert [bool(fault_in(words)) for words in command_lines(text)] == [True] * 4
    page = ROOT / "docs/maintainers/testing.md"
    assert list(broken_links(page, text)) == ["none.md", "architecture.md#none"]
    assert unknown_short_paths("`site/outbox.js` and `site/none.js`") == ["site/none.js"]
