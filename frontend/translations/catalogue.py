"""One area's Spanish catalogue: its `.po` file, and the two files compiled from it."""

import json
import pkgutil
import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import polib

from frontend.translations.areas import AREAS, DATA_MESSAGES, ROOT, source_files
from frontend.translations.extract import Message, messages_in

HEADER = {
    "Language": "es",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[sdf]|\{\w*\}")

# A message's key, and its one form or its singular and plural.
Spanish = Mapping[str, Sequence[str]]


class Catalogue:
    def __init__(self, area: str) -> None:
        self.area = area
        folder = ROOT / "frontend/locale" / area / "es"
        self.po_path = folder / "LC_MESSAGES/django.po"
        self.mo_path = folder / "LC_MESSAGES/django.mo"
        self.browser_path = folder / "browser.json"

    @cached_property
    def _found(self) -> list[tuple[Message, bool]]:
        """Each use of a message, and whether it is in a browser module."""
        found = [
            (message, path.suffix == ".js")
            for path in source_files(self.area)
            for message in messages_in(path)
        ]
        for function in DATA_MESSAGES.get(self.area, ()):
            found += [(Message(text), False) for text in pkgutil.resolve_name(function)()]
        return found

    @cached_property
    def messages(self) -> list[Message]:
        # Sorting puts a message with a plural after the same text without one, so it is kept.
        return list({message.key: message for message, _ in sorted(self._found)}.values())

    def read(self) -> dict[str, Sequence[str]]:
        if not self.po_path.exists():
            return {}
        return {
            Message(entry.msgid, context=entry.msgctxt or "").key: (
                list(entry.msgstr_plural.values()) or [entry.msgstr]
            )
            for entry in polib.pofile(str(self.po_path)).translated_entries()
        }

    def missing(self, spanish: Spanish) -> list[Message]:
        return [message for message in self.messages if not _forms(message, spanish)]

    def write(self, spanish: Spanish) -> None:
        if not self.messages and not self.po_path.exists():
            return
        self.po_path.parent.mkdir(parents=True, exist_ok=True)
        po = self._po(spanish)
        self.po_path.write_bytes(str(po).encode())
        self.mo_path.write_bytes(po.to_binary())
        self.browser_path.write_bytes(self._browser_json(spanish))

    def problems(self) -> list[str]:
        spanish = self.read()
        problems = [f"no Spanish for {message.text!r}" for message in self.missing(spanish)]
        problems += [
            f"the Spanish for {message.text!r} has other placeholders"
            for message in self.messages
            if not _placeholders_agree(message, _forms(message, spanish))
        ]
        compiled = {
            self.mo_path: self._po(spanish).to_binary(),
            self.browser_path: self._browser_json(spanish),
        }
        problems += [
            f"{path.name} is stale"
            for path, content in compiled.items()
            if self.messages and (not path.exists() or path.read_bytes() != content)
        ]
        return problems

    def _po(self, spanish: Spanish) -> polib.POFile:
        po = polib.POFile(wrapwidth=0)
        po.metadata = HEADER
        for message in self.messages:
            entry = polib.POEntry(msgid=message.text, msgctxt=message.context or None)
            forms = _forms(message, spanish) or ("", "")
            if message.plural:
                entry.msgid_plural, entry.msgstr_plural = message.plural, dict(enumerate(forms))
            else:
                entry.msgstr = forms[0]
            po.append(entry)
        return po

    def _browser_json(self, spanish: Spanish) -> bytes:
        used = {message.key for message, in_browser in self._found if in_browser}
        messages = {
            message.key: forms if message.plural else forms[0]
            for message in self.messages
            if message.key in used and (forms := _forms(message, spanish))
        }
        return (json.dumps(messages, ensure_ascii=False, indent=0) + "\n").encode()


def _forms(message: Message, spanish: Spanish) -> Sequence[str]:
    forms = spanish.get(message.key, ())
    return forms if len(forms) == (2 if message.plural else 1) and all(forms) else ()


def _placeholders_agree(message: Message, forms: Sequence[str]) -> bool:
    english = set(_PLACEHOLDER.findall(f"{message.text} {message.plural}")) - {"%%"}
    used = [set(_PLACEHOLDER.findall(form)) - {"%%"} for form in forms]
    # A singular may say "one" in place of the number.
    return not forms or (used[0] <= english and used[-1] == english)


def disagreements() -> dict[str, dict[str, Sequence[str]]]:
    """Messages that areas translate differently. Only one of them can be shown."""
    by_key: dict[str, dict[str, Sequence[str]]] = {}
    for area in AREAS:
        for key, forms in Catalogue(area).read().items():
            by_key.setdefault(key, {})[area] = forms
    return {
        key: areas
        for key, areas in by_key.items()
        if len({forms[0] for forms in areas.values()}) > 1
    }
