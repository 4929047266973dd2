"""Which entrants of several events are one person. Erasing a name changes no answer.

An erased entrant is matched by the keys of its `Pseudonym`, just as it was by its name and account.
An account's claim comes first, then what an organizer said (`Entrant.person_key`), then the name.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tournaments.models import Entrant, Pseudonym
from tournaments.publishing.public_event import PublicEntrant, PublicEvent
from tournaments.selectors import plain_name

#: An event's slug and an entrant's id.
EntrantId = tuple[str, str]
Appearances = Sequence[tuple[PublicEvent, PublicEntrant]]
_ENTRANT = ("entrant__event__slug", "entrant__number")
_MERGED = "merged "


@dataclass(frozen=True)
class _Traits:
    entrant: EntrantId
    account: str
    name: str
    club: str


def accounts(events: Sequence[PublicEvent]) -> dict[EntrantId, str]:
    """The `person` of each entrant that is more than a name: claimed, once claimed, or merged."""
    found = {
        (event.slug, entrant.id): entrant.person
        for event in events
        for entrant in event.entrants.values()
        if entrant.person
    }
    entered = {(slug, person) for (slug, _id), person in found.items()}
    erased = Pseudonym.objects.filter(key__isnull=False).order_by("-entrant")
    once_claimed = [
        ((slug, str(number)), str(account or key))
        for slug, number, account, key in erased.values_list(*_ENTRANT, "account", "key")
    ]
    casual = {event.slug for event in events if event.casual}
    for entrant, person in (*once_claimed, *_merged()):
        # The account may since have claimed another entrant of that event.
        if entrant not in found and (entrant[0] in casual or (entrant[0], person) not in entered):
            found[entrant] = person
            entered.add((entrant[0], person))
    return found


def _merged() -> list[tuple[EntrantId, str]]:
    """Each merged entrant's person: the one account among its fellows, or else their key."""
    owner = ("user", "pseudonym__account", "pseudonym__key")
    keyed = Entrant.objects.filter(person_key__isnull=False).order_by("pk")
    rows = list(keyed.values_list("event__slug", "number", "person_key", *owner))
    owners = defaultdict(set)
    for _slug, _number, key, *claims in rows:
        if any(claims):
            owners[key].add(next(filter(None, claims)))
    person = {key: str(*found) for key, found in owners.items() if len(found) == 1}
    return [
        ((slug, str(number)), person.get(key, f"{_MERGED}{key}")) for slug, number, key, *_ in rows
    ]


def people(events: Sequence[PublicEvent]) -> dict[EntrantId, object]:
    """A value for each entrant, which is equal for the entrants of one person.

    An account is one person. So is a name, unless one event or two accounts show that it is
    shared. Then its club tells its bearers apart in every event, and where even that cannot, an
    entrant stands alone.
    """
    claimed = accounts(events)
    everyone = _traits(events, claimed)
    joined = _later_claims(everyone)
    by_name = _by_name([replace(t, account=joined.get(t.account, t.account)) for t in everyone])

    found: dict[EntrantId, object] = {}
    for name, bearers in by_name.items():
        if len(_owners(bearers)) < 2 and len({t.entrant[0] for t in bearers}) == len(bearers):
            found |= _as_one(bearers, (name,))
        else:
            for club in {traits.club for traits in bearers}:
                found |= _as_one([t for t in bearers if t.club == club], (name, club))

    # Nobody is in one event twice, whatever name their own entry there has.
    casual = {event.slug for event in events if event.casual}
    times = Counter((entrant[0], person) for entrant, person in found.items())
    return {
        entrant: person
        if times[entrant[0], person] == 1 or entrant in claimed or entrant[0] in casual
        else ("entrant", entrant)
        for entrant, person in found.items()
    }


def _by_name(entrants: Sequence[_Traits]) -> dict[str, list[_Traits]]:
    found = defaultdict(list)
    for traits in entrants:
        found[traits.name].append(traits)
    return found


def _later_claims(entrants: Sequence[_Traits]) -> dict[str, str]:
    """A merged person is the account that claims their name, as any name would be."""
    spoken_of = {person for _entrant, person in _merged()}
    events_of = defaultdict(set)
    for traits in entrants:
        events_of[traits.account].add(traits.entrant[0])
    joined = {}
    for bearers in _by_name(entrants).values():
        owners = sorted(_owners(bearers), key=lambda owner: owner.startswith(_MERGED))
        if len(owners) == 2 and owners[0] not in spoken_of and owners[1].startswith(_MERGED):
            account, merged = owners
            if not events_of[account] & events_of[merged]:
                joined[merged] = account
    return joined


def _owners(entrants: Sequence[_Traits]) -> set[str]:
    return {traits.account for traits in entrants} - {""}


def _as_one(entrants: Sequence[_Traits], unclaimed: object) -> dict[EntrantId, object]:
    owners = _owners(entrants)
    person = owners.pop() if len(owners) == 1 else unclaimed
    return {traits.entrant: traits.account or person for traits in entrants}


def _traits(events: Sequence[PublicEvent], claimed: dict[EntrantId, str]) -> list[_Traits]:
    stored = Pseudonym.objects.values_list(*_ENTRANT, "name_key", "club_key")
    keys = {(slug, str(number)): (name, club) for slug, number, name, club in stored}
    entrants = {(event.slug, e.id): e for event in events for e in event.entrants.values()}

    # A key means whatever the entrants that hold it, and are not erased, still say.
    meaning: dict[object, str] = {}
    for id_ in keys.keys() & entrants.keys():
        if (entrant := entrants[id_]).name:
            name_key, club_key = keys[id_]
            meaning |= {name_key: plain_name(entrant.name), club_key: plain_name(entrant.club)}

    found = []
    for id_, entrant in entrants.items():
        name, club = plain_name(entrant.name), plain_name(entrant.club)
        if not entrant.name:
            name, club = (
                meaning.get(key, str(key)) if key else str(id_)
                for key in keys.get(id_, (None, None))
            )
        found.append(_Traits(id_, claimed.get(id_, ""), name, club))
    return found


def naming(appearances: Appearances) -> tuple[PublicEvent, PublicEntrant]:
    """The entrant that names a person: the latest, and one with a profile if there is one.

    An erased entrant comes first, since a name beside its results would undo the erasure.
    """
    return max(reversed(appearances), key=lambda pair: (not pair[1].name, bool(pair[1].profile)))


def labels(named_by: Appearances) -> list[str]:
    """A label for each person in a list. Numbers repeat between events, so they may need more."""
    found = [entrant.label for _event, entrant in named_by]
    for details in (
        [entrant.club or event.name for event, entrant in named_by],
        [str(place) for place in range(1, len(found) + 1)],
    ):
        times = Counter(found)
        found = [
            f"{label} ({detail})" if times[label] > 1 else label
            for label, detail in zip(found, details, strict=True)
        ]
    return found
