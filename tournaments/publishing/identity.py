"""Which entrants of several events are one person. Erasing a name changes no answer.

An erased entrant is matched by the keys of its `Pseudonym`, just as it was by its name and account.
An account's claim comes first, then what an organizer said (`Entrant.person_key`), then the name.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import CharField
from django.db.models.functions import Cast

from tournaments.cache import StampedCache
from tournaments.models import Entrant, Pseudonym
from tournaments.publishing.public_event import PublicEntrant, PublicEvent

#: An event's slug and an entrant's id.
EntrantId = tuple[str, str]
Appearances = Sequence[tuple[PublicEvent, PublicEntrant]]
_MERGED = "merged "


class _Traits(NamedTuple):
    entrant: EntrantId
    account: str
    name: str
    club: str


class Ties:
    """What joins entrants besides their own claims and names: pseudonyms and merges."""

    def __init__(self, pseudonyms: Sequence[Any], keyed: Sequence[Any]) -> None:
        #: The keys that stand in for a name and a club.
        self.stand_ins = {(slug, str(n)): (name, club) for slug, n, name, club, *_ in pseudonyms}
        merged = _merged(keyed)
        self.merged_people = {person for _slug, _id, person in merged}
        once_claimed = [
            (slug, str(number), str(account or key))
            for slug, number, _name, _club, account, key in pseudonyms
            if key
        ]
        self._by_event = defaultdict(list)
        for slug, id_, person in (*once_claimed, *merged):
            self._by_event[slug].append((id_, person))

    def accounts_in(self, event: PublicEvent) -> Mapping[str, str]:
        """The person of each entrant that is more than a name: claimed, once claimed, or merged."""
        if event.slug not in self._by_event:
            return event.claims
        found = dict(event.claims)
        for id_, person in self._by_event[event.slug]:
            # The account may since have claimed another entrant of that event.
            if id_ not in found and (event.casual or person not in found.values()):
                found[id_] = person
        return found


_ties = StampedCache[Ties](1)
_people = StampedCache[Mapping[EntrantId, Hashable]](100)


def read_ties() -> Ties:
    """Read for each page: these few rows reach across events, so no event's stamp covers them."""

    def text(name: str) -> Cast:  # Parsing the keys would cost more than the query.
        return Cast(name, CharField())

    pseudonyms = Pseudonym.objects.order_by("-entrant").values_list(
        *("entrant__event__slug", "entrant__number", text("name_key"), text("club_key")),
        *("account", text("key")),
    )
    keyed = Entrant.objects.filter(person_key__gte=UUID(int=0)).order_by()  # by its index
    merges = keyed.values_list(
        *("pk", "event__slug", "number", text("person_key")),
        *("user", "pseudonym__account", text("pseudonym__key")),
    )
    rows = list(pseudonyms), sorted(merges)
    return _ties.get_or_set(None, rows, lambda: Ties(*rows))


def _merged(keyed: Sequence[Any]) -> list[tuple[str, str, str]]:
    """Each merged entrant's person: the one account among its fellows, or else their key."""
    owners = defaultdict(set)
    for _pk, _slug, _number, key, *claims in keyed:
        if any(claims):
            owners[key].add(next(filter(None, claims)))
    person = {key: str(*found) for key, found in owners.items() if len(found) == 1}
    return [
        (slug, str(number), person.get(key, f"{_MERGED}{key}"))
        for _pk, slug, number, key, *_ in keyed
    ]


def rosters(events: Sequence[PublicEvent], ties: Ties) -> object:
    """A stamp for what depends on who played in these events, and not on their results."""
    return ties, [(event.slug, event.name, event.entrants) for event in events]


def people(events: Sequence[PublicEvent], ties: Ties) -> Mapping[EntrantId, Hashable]:
    """A value for each entrant, which is equal for the entrants of one person.

    An account is one person. So is a name, unless one event or two accounts show that it is
    shared. Then its club tells its bearers apart in every event, and where even that cannot, an
    entrant stands alone.
    """
    slugs = tuple(event.slug for event in events)
    return _people.get_or_set(slugs, rosters(events, ties), lambda: _match(events, ties))


def _match(events: Sequence[PublicEvent], ties: Ties) -> dict[EntrantId, Hashable]:
    everyone = _traits(events, ties)
    if joined := _later_claims(everyone, ties):
        everyone = [t._replace(account=joined.get(t.account, t.account)) for t in everyone]
    claimed = {traits.entrant for traits in everyone if traits.account}
    by_name = _by_name(everyone)

    found: dict[EntrantId, Hashable] = {}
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


def _later_claims(entrants: Sequence[_Traits], ties: Ties) -> dict[str, str]:
    """A merged person is the account that claims their name, as any name would be."""
    spoken_of = ties.merged_people
    if not spoken_of:
        return {}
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


def _as_one(entrants: Sequence[_Traits], unclaimed: Hashable) -> dict[EntrantId, Hashable]:
    owners = _owners(entrants)
    person = owners.pop() if len(owners) == 1 else unclaimed
    return {traits.entrant: traits.account or person for traits in entrants}


def _traits(events: Sequence[PublicEvent], ties: Ties) -> list[_Traits]:
    # A key means whatever the entrants that hold it, and are not erased, still say.
    meaning: dict[str, str] = {}
    by_slug = {event.slug: event for event in events}
    for (slug, id_), keys in ties.stand_ins.items():
        if slug in by_slug and (said := by_slug[slug].plain_names.get(id_)):
            meaning.update(zip(keys, said, strict=True))

    def once_said(entrant: EntrantId) -> list[str]:
        keys = ties.stand_ins.get(entrant, (None, None))
        return [meaning.get(key, key) if key else str(entrant) for key in keys]

    found = []
    for event in events:
        claimed = ties.accounts_in(event)
        for id_ in event.entrants:
            entrant = event.slug, id_
            name, club = event.plain_names.get(id_) or once_said(entrant)
            found.append(_Traits(entrant, claimed.get(id_, ""), name, club))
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
