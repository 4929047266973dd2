"""What events hear from recorded games, and tell them."""

from django.db import transaction
from django.dispatch import receiver

from replays.access import judges
from replays.models import Game
from replays.signals import game_ended, game_reopened, result_offered
from runewars_core.site.models import User
from tournaments import services
from tournaments.models import Staff, Table


@judges
def leads_its_event(game: Game, user: User) -> bool:
    return Staff.objects.filter(user=user, event__tables__game=game).exists()


@receiver([game_ended, game_reopened, result_offered])
def pass_on_the_result(game: Game, **_: object) -> None:
    # Services lock an event and then its games, so this must not do so the other way round.
    # If it is lost after the commit, a sweep finds the table.
    if table := Table.objects.filter(game=game).first():
        transaction.on_commit(lambda: services.propose_result(table=table), robust=True)
