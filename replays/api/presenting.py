"""Rows as the API gives them."""

import msgspec
from django.http import HttpRequest

from replays import selectors
from replays.access import Access
from replays.api import structs
from replays.models import Seat, StoredGame
from runewars_core.engine.board import Result
from runewars_core.packs.selectors import ref_of
from runewars_core.site.web.absolute_urls import absolute_url


def seat_facts(
    request: HttpRequest, seat: Seat, *, held: bool = False, inviting: bool = False
) -> structs.SeatFacts:
    facts = structs.SeatFacts(
        seat.number, seat.label, seat.faction, seat.cards.split(), seat.bot, seat.claimed
    )
    if held and seat.claimed:
        facts.token, facts.url = seat.token, absolute_url(request, seat.private_path)
        facts.muted = seat.muted
    if inviting:
        facts.invitation = seat.invitation
        facts.invitation_url = absolute_url(request, seat.invitation_path)
    return facts


def game_facts(
    request: HttpRequest, game: StoredGame, access: Access | None = None
) -> structs.GameFacts:
    empty = selectors.invitations(access) if access else []
    held = access.held if access else ()
    result = {"winner": game.winner, "scores": (game.score_0, game.score_1), "ending": game.ending}
    return structs.GameFacts(
        id=game.public_id,
        title=game.display_title,
        url=absolute_url(request, game.get_absolute_url()),
        play_url=absolute_url(request, game.play_url),
        channel=game.channel,
        kind=game.kind,
        mode=game.mode,
        pace=game.pace,
        seats=[
            seat_facts(request, seat, held=seat.number in held, inviting=seat in empty)
            for seat in game.both_seats
        ],
        visibility=game.visibility,
        spectator_delay=game.spectator_delay,
        event=game.event_label,
        pack=ref_of(game.pack_id),
        simulated=game.simulated,
        uploaded=game.uploaded,
        created_at=game.created_at,
        finished=game.finished,
        result=msgspec.convert(result, Result) if game.finished else None,
        final_hash=game.final_hash,
        check_status=game.verdict,
        qualifications=game.qualifications if game.verdict else [],
    )


def one_game(request: HttpRequest, access: Access) -> structs.OneGame:
    return structs.OneGame(
        game=game_facts(request, access.game, access),
        entries=selectors.visible_length(access),
        yours=access.seats,
        judge=access.judge,
        manages=access.manages,
        abandon_wait=selectors.abandon_wait(access),
        move_due=selectors.move_due(access),
        thinking=selectors.is_thinking(access),
        needs_restart=selectors.needs_restart(access),
    )
