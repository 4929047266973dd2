"""The scoring file: TOML with the keys of `Scoring`. A key that is left out keeps its default."""

import json
import tomllib

from runewars_core.engine.errors import Unreadable
from runewars_core.engine.text import _
from tournaments.files.sheets import decode, problem
from tournaments.rules import Scoring

MAX_SCORING_BYTES = 5_000_000


def read_scoring(data: bytes, name: str) -> Scoring:
    if len(data) > MAX_SCORING_BYTES:
        raise problem(name, _("A scoring file may be at most 5 MB."))
    text = decode(data, name).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if not text.strip():
        raise problem(name, _("The file is empty."))
    try:
        return Scoring.from_dict(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cause = _("This is not a scoring file, which is TOML: %(cause)s") % {"cause": error}
        raise problem(name, cause) from error
    except (ValueError, RecursionError) as error:
        line = _line_of(str(error), text) if isinstance(error, Unreadable) else ""
        raise problem(name, f"{error}{line}") from error


def _line_of(message: str, text: str) -> str:
    """Where the setting that a validation message ends with is written."""
    key = message.rstrip("`").rpartition("`")[2].partition(".")[0].partition("[")[0]
    for number, line in enumerate(text.splitlines(), start=1):
        if line.partition("=")[0].strip("[] \t") == key:
            return f" (at line {number})"
    return ""


def write_scoring(scoring: Scoring) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in scoring.as_dict().items())


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {item}" for key, item in value.items()) + " }"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]"
    return json.dumps(value)
