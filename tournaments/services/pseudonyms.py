"""Keeping a person's entries together when the name and the account that tied them are erased.

The keys are random. Nothing can be worked out from them, not even by trying a list of names.
"""

from uuid import uuid4

from tournaments.models import Entry
from tournaments.publishing.models import Pseudonym
from tournaments.selectors import plain_name


def keep_identity(entry: Entry) -> None:
    """Call this just before the entry's name, club and account are erased."""
    if entry.name:
        _stand_in_for_name(entry)
    if entry.user_id:
        earlier = Pseudonym.objects.filter(account=entry.user_id).first()
        Pseudonym.objects.update_or_create(
            entry=entry,
            defaults={"account_id": entry.user_id, "key": earlier.key if earlier else uuid4()},
        )
        if not Entry.objects.filter(user=entry.user_id).exclude(pk=entry.pk).exists():
            forget_account(entry.user_id)


def forget_account(user_id: int) -> None:
    """The account's erased entries stay one person, whom nothing ties to the account."""
    Pseudonym.objects.filter(account=user_id).update(account=None)


def follow_correction(entry: Entry, *, name: str, club: str) -> None:
    """A key stands for the `name` and `club` that the entry had, and not for other ones."""
    if plain_name(name) != plain_name(entry.name):
        Pseudonym.objects.filter(entry=entry).update(name_key=None, club_key=None)
    elif plain_name(club) != plain_name(entry.club):
        Pseudonym.objects.filter(entry=entry).update(club_key=None)


def _stand_in_for_name(entry: Entry) -> None:
    """Every entry with this name gets the key, since any of them may yet share a season."""
    name = plain_name(entry.name)
    named = Entry.objects.exclude(name="").order_by("pk")
    columns = named.values_list("pk", "name", "club", "pseudonym__name_key", "pseudonym__club_key")
    alike = [row for row in columns if plain_name(row[1]) == name]

    name_key, club_keys = uuid4(), {plain_name(row[2]): uuid4() for row in alike}
    # Entries erased earlier hold the keys that are being replaced.
    Pseudonym.objects.filter(name_key__in={row[3] for row in alike}).update(name_key=name_key)
    for club, old in {(plain_name(row[2]), row[4]) for row in alike if row[4]}:
        Pseudonym.objects.filter(club_key=old).update(club_key=club_keys[club])
    Pseudonym.objects.bulk_create(
        [
            Pseudonym(entry_id=row[0], name_key=name_key, club_key=club_keys[plain_name(row[2])])
            for row in alike
        ],
        update_conflicts=True,
        update_fields=["name_key", "club_key"],
        unique_fields=["entry"],
        batch_size=200,
    )
