"""Keeping a person's entrants together when the name and the account that tied them are erased.

The keys are random. Nothing can be worked out from them, not even by trying a list of names.
"""

from uuid import uuid4

from tournaments.models import Entrant, Pseudonym
from tournaments.selectors import plain_name


def keep_identity(entrant: Entrant) -> None:
    """Call this just before the entrant's name, club and account are erased."""
    if entrant.name:
        _stand_in_for_name(entrant)
    if entrant.user_id:
        earlier = Pseudonym.objects.filter(account=entrant.user_id).first()
        Pseudonym.objects.update_or_create(
            entrant=entrant,
            defaults={"account_id": entrant.user_id, "key": earlier.key if earlier else uuid4()},
        )
        if not Entrant.objects.filter(user=entrant.user_id).exclude(pk=entrant.pk).exists():
            forget_account(entrant.user_id)


def forget_account(user_id: int) -> None:
    """The account's erased entrants stay one person, whom nothing ties to the account."""
    Pseudonym.objects.filter(account=user_id).update(account=None)


def follow_correction(entrant: Entrant, *, name: str, club: str) -> None:
    """A key stands for the `name` and `club` that the entrant had, and not for other ones."""
    if plain_name(name) != plain_name(entrant.name):
        Pseudonym.objects.filter(entrant=entrant).update(name_key=None, club_key=None)
    elif plain_name(club) != plain_name(entrant.club):
        Pseudonym.objects.filter(entrant=entrant).update(club_key=None)


def _stand_in_for_name(entrant: Entrant) -> None:
    """Every entrant with this name gets the key, since any of them may yet share a season."""
    name = plain_name(entrant.name)
    named = Entrant.objects.exclude(name="").order_by("pk")
    names = named.order_by().values_list("name", flat=True).distinct()
    named = named.filter(name__in=[one for one in names if plain_name(one) == name])
    alike = list(
        named.values_list("pk", "name", "club", "pseudonym__name_key", "pseudonym__club_key")
    )

    name_key, club_keys = uuid4(), {plain_name(row[2]): uuid4() for row in alike}
    # Entrants erased earlier hold the keys that are being replaced.
    Pseudonym.objects.filter(name_key__in={row[3] for row in alike}).update(name_key=name_key)
    for club, old in {(plain_name(row[2]), row[4]) for row in alike if row[4]}:
        Pseudonym.objects.filter(club_key=old).update(club_key=club_keys[club])
    Pseudonym.objects.bulk_create(
        [
            Pseudonym(entrant_id=row[0], name_key=name_key, club_key=club_keys[plain_name(row[2])])
            for row in alike
        ],
        update_conflicts=True,
        update_fields=["name_key", "club_key"],
        unique_fields=["entrant"],
        batch_size=200,
    )
