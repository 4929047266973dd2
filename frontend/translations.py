"""`python -m frontend.translations [LANGUAGE]`: brings each catalogue up to date, with Babel.

GNU gettext is not used, so that the check for missing translations runs wherever the tests do.
"""

import gettext
import json
import re
import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from runewars_core.engine import rulebook
from runewars_core.engine.cards.wording import card_notes

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("runewars_core", "replays", "tournaments", "frontend")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": arguments for name, arguments in DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
}
IN_BROWSER = "Used in the browser."
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[sdf]|\{\w*\}")


def source_messages(root: Path = ROOT) -> Catalog:
    found = Catalog()
    for path in sorted(path for name in PACKAGES for path in (root / name).rglob("*.*")):
        if "migrations" in path.parts:
            continue
        if "templates" in path.relative_to(root).parts:
            language, source = "python", _as_python(path.read_text("utf-8"))
        elif path.suffix in (".py", ".js"):
            language, source = (
                {".py": "python", ".js": "javascript"}[path.suffix],
                path.read_bytes(),
            )
        else:
            continue
        marks = [IN_BROWSER] if language == "javascript" else []
        for _line, text, comments, context in extract(
            language, BytesIO(source), KEYWORDS, ["Translators:"], {"parse_template_string": True}
        ):
            found.add(text, auto_comments=[*comments, *marks], context=context)
    for text in (*card_notes(), *rulebook.messages()):
        found.add(text)
    return found


def _as_python(template: str) -> bytes:
    """Django keeps a template's indentation, which Python's tokenizer would refuse."""
    return "\n".join(line.strip() for line in templatize(template).splitlines()).encode()


def read_catalogue(folder: Path) -> Catalog:
    path = folder / "LC_MESSAGES/django.po"
    if not path.exists():
        return Catalog(locale=folder.name)
    with path.open("rb") as file:
        return read_po(file, locale=folder.name, abort_invalid=True)


def files_of(catalogue: Catalog, source: Catalog) -> dict[str, bytes]:
    """Update `catalogue`, and give the three files of its language by their paths."""
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.fuzzy, catalogue.header_comment, catalogue.project = False, "", "Runewars"
    catalogue.revision_date = catalogue.creation_date
    po, mo = BytesIO(), BytesIO()
    write_po(po, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    write_mo(mo, catalogue)
    form = gettext.c2py(catalogue.plural_expr)
    browser = {"": "".join(str(form(count)) for count in range(200))} | {
        f"{message.context}\x04" * bool(message.context) + _english(message): message.string
        for message in sorted(catalogue)
        if IN_BROWSER in message.auto_comments and _is_translated(message)
    }
    return {
        "LC_MESSAGES/django.po": po.getvalue(),
        "LC_MESSAGES/django.mo": mo.getvalue(),
        "browser.json": (json.dumps(browser, ensure_ascii=False, indent=0) + "\n").encode(),
    }


def problems(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if not message.id:
            continue
        if not _is_translated(message):
            yield f"not translated: {_english(message)!r}"
        elif _placeholders(message.id) != _placeholders(message.string):
            yield f"other placeholders: {_english(message)!r}"


def _english(message: Message) -> str:
    return message.id if isinstance(message.id, str) else message.id[0]


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def _is_translated(message: Message) -> bool:
    return all(_forms(message.string)) and not message.fuzzy


def _placeholders(text: str | Sequence[str] | None) -> set[str]:
    # Over all forms, as a singular may say "one" in place of the number.
    return {name for form in _forms(text) for name in _PLACEHOLDER.findall(form)} - {"%%"}


def main(new_languages: Sequence[str]) -> int:
    source, locale = source_messages(), ROOT / "frontend/locale"
    found = []
    for folder in sorted({*locale.iterdir(), *(locale / code for code in new_languages)}):
        catalogue = read_catalogue(folder)
        (folder / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
        for name, content in files_of(catalogue, source).items():
            (folder / name).write_bytes(content)
        found += [f"{folder.name}: {problem}" for problem in problems(catalogue)]
    print(*found, sep="\n", end="\n" if found else "")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
