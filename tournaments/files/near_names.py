"""Asking whether two names are one player's: a slip of the pen, an initial, a surname."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from rapidfuzz.distance import OSA

from runewars_core.engine.text import _
from tournaments.files.people import LONGEST_NAME, name_key
from tournaments.files.reading import Reading
from tournaments.files.sheets import SheetRow, simplify

#: Names that share a word are compared in pairs, unless more than this many do.
MOST_COMPARED = 100
MOST_OFFERED = 6
MOST_NAMES = 5000
#: A slip in a longer name is found by the words that it leaves whole.
LONGEST_SPELT_OUT = 30
SOMEONE_ELSE = "no"


def with_one_spelling(
    rows: Sequence[SheetRow],
    reading: Reading,
    *,
    events: Iterable[Sequence[SheetRow]],
    known: Collection[str] = (),
    insist: bool = False,
) -> list[SheetRow]:
    """The rows, with each name that is said to be another's replaced by it.

    `events` are the rows of each event, and `known` are the names of players from before. Unless
    `insist`, names that differ by more than accents are two people until someone says otherwise.
    """
    mentions: dict[str, list[tuple[SheetRow, str]]] = defaultdict(list)
    for row in rows:
        for name in _names(row):
            mentions[name_key(name)].append((row, name))
    if len(mentions) > MOST_NAMES:
        cause = _("There are more than %(most)s names, so near ones are not looked for.")
        reading.note(cause % {"most": MOST_NAMES})
        return list(rows)
    earlier = {name_key(name): name for name in known}
    spelling = {key: _usual(said) if insist else said[0][1] for key, said in mentions.items()}
    spelling |= earlier
    words = {key: _words(key) for key in spelling}

    def fullness(key: str) -> tuple[bool, int, int]:
        return key in earlier, sum(len(word) > 1 for word in words[key]), len(mentions.get(key, ()))

    place = {key: n for n, key in enumerate(sorted(spelling, key=fullness, reverse=True))}
    are_apart = _evidence(rows, events)
    fuller = defaultdict(list)
    for pair in _near_pairs(words):
        first, second = sorted(pair, key=place.__getitem__)
        if second not in earlier and not are_apart(first, second):
            fuller[second].append(first)

    meant = dict(spelling)
    for key in sorted(fuller, key=place.__getitem__):
        others = sorted(fuller[key], key=place.__getitem__)[:MOST_OFFERED]
        names = [spelling[other] for other in others]
        all_but_equal = any(words[other] == words[key] for other in others)
        question = _("Is “%(second)s” the same player as “%(first)s”?")
        answer = reading.ask(
            "same:" + spelling[key].replace("=", ""),
            question % {"second": spelling[key], "first": " / ".join(names)},
            {SOMEONE_ELSE: _("No, someone else")}
            | {name: _("Yes, %(name)s") % {"name": name} for name in names},
            default=None if insist or all_but_equal else SOMEONE_ELSE,
            row=mentions[key][0][0],
        )
        if answer != SOMEONE_ELSE:
            meant[key] = meant[name_key(answer)]
    return [_respelled(row, meant) for row in rows]


def _names(row: SheetRow) -> list[str]:
    """Those that no id settles."""
    names = (row[f"player_{side}"] for side in "ab" if not row[f"id_{side}"])
    return [name for name in names if 0 < len(name) <= LONGEST_NAME]


def _usual(said: Sequence[tuple[SheetRow, str]]) -> str:
    times = Counter(name for _row, name in said)
    return max(times, key=lambda name: (not name.islower() and not name.isupper(), times[name]))


def _respelled(row: SheetRow, meant: dict[str, str]) -> SheetRow:
    changes = {name_key(n): meant[name_key(n)] for n in _names(row) if meant[name_key(n)] != n}
    if not changes:
        return row
    columns = ("player_a", "player_b", "winner")
    cells = {c: changes[name_key(row[c])] for c in columns if name_key(row[c]) in changes}
    return replace(row, cells=row.cells | cells)


def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(simplify, re.split(r"[\s.,_-]+", name))))


def _near_pairs(words: dict[str, tuple[str, ...]]) -> set[frozenset[str]]:
    """Near names share a word, or are equal once a letter is left out, so only those are tried."""
    sharing = defaultdict(list)
    for key, parts in words.items():
        plain = "".join(parts)
        letters = range(len(plain) if len(plain) <= LONGEST_SPELT_OUT else 0)
        for clue in {*parts, plain, *(plain[:n] + plain[n + 1 :] for n in letters)}:
            sharing[clue].append(key)
    return {
        frozenset((one, other))
        for keys in sharing.values()
        if len(keys) <= MOST_COMPARED
        for one, other in combinations(keys, 2)
        if _are_near(words[one], words[other])
    }


def _are_near(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    first, second = "".join(one), "".join(other)
    if not (first and second) or re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    if OSA.distance(first, second, score_cutoff=1) <= 1 or sorted(one) == sorted(other):
        return True
    return not set(one).isdisjoint(other) and (_shortens(one, other) or _shortens(other, one))


def _shortens(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Whether each word begins one of the full name's, in order: "Ana R." and "Ana Ruiz Gil"."""
    rest = iter(full)
    return all(any(word.startswith(start) for word in rest) for start in short)


def _evidence(
    rows: Sequence[SheetRow], events: Iterable[Sequence[SheetRow]]
) -> Callable[[str, str], bool]:
    """Two names are two people if they met, shared a round, or have too many games for one."""
    met = {frozenset(map(name_key, _names(row))) for row in rows}
    rounds: dict[str, set[object]] = defaultdict(set)
    games: dict[str, Counter[int]] = defaultdict(Counter)
    most: Counter[int] = Counter()
    for event, event_rows in enumerate(events):
        for row in event_rows:
            for key in map(name_key, _names(row)):
                if row["round"]:
                    rounds[key].add((event, row["stage"], row["round"]))
                else:
                    games[key][event] += 1
                    most[event] = max(most[event], games[key][event])

    def are_apart(one: str, other: str) -> bool:
        too_many = (games[one][event] + n > most[event] for event, n in games[other].items())
        return frozenset((one, other)) in met or bool(rounds[one] & rounds[other]) or any(too_many)

    return are_apart
