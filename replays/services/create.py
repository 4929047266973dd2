"""New games: from nothing, from a file, or from a moment of another game."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from replays import store
from replays.access import Access
from replays.keepers import GAME_BYTES
from replays.languages import in_each_language
from replays.models import BotLevel, CheckStatus, Pace, Seat, StoredGame, Visibility
from replays.models.game import new_public_id
from replays.services.automatic_answers import auto_answered
from replays.services.locking import record
from runewars_core.engine import commands as cmd
from runewars_core.engine.armies.model import Army
from runewars_core.engine.board import SEATS
from runewars_core.engine.bots import BOTS
from runewars_core.engine.errors import Refused
from runewars_core.engine.game import Game, new_game
from runewars_core.engine.gamefile import read_game
from runewars_core.engine.history import amendments, log
from runewars_core.engine.history.log import encode_entry
from runewars_core.engine.setup import Settings
from runewars_core.engine.verify import verify
from runewars_core.packs.models import PackVersion
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Invalid

Opponent = Literal["alone", "friend", "bot"]


class SeatHolder(NamedTuple):
    """Who sits at a seat. If nobody does yet, the seat has an invitation."""

    name: str = ""
    mine: bool = False  # whoever makes the game
    bot: str = ""
    user: User | None = None
    seated: bool = False  # someone who will be given its private link
    link_key: UUID | None = None  # if the seat's links were given out before the game was made


def create_game(
    *,
    user: User | None,
    key: UUID,
    settings: Settings | None = None,
    armies: tuple[Army, Army] | None = None,
    players: tuple[SeatHolder, SeatHolder] = (SeatHolder(mine=True), SeatHolder()),
    title: str = "",
    visibility: str = Visibility.UNLISTED,
    spectator_delay: int = 0,
    event_label: str = "",
    simulated: bool = False,
    pack: PackVersion | None = None,
    pace: str = Pace.LIVE,
    public_id: str = "",
) -> StoredGame:
    """By default the introductory battle, online, with an invitation to the second seat."""
    key = scoped_key(
        key,
        user,
        settings,
        armies,
        [player[:3] for player in players],
        title,
        pace,
        pack and pack.pk,
    )
    if earlier := StoredGame.objects.filter(key=key).first():
        return earlier
    battle = new_game(settings, armies, pack.cards if pack else None)
    game = StoredGame(
        public_id=public_id or new_public_id(),
        key=key,
        owner=user,
        title=title.strip(),
        visibility=visibility,
        spectator_delay=spectator_delay,
        event_label=event_label[:200],
        pack=pack,
        simulated=simulated or all(player.bot for player in players),
        pace=pace,
    )
    return _save(game, players, battle)


class ReadGame(NamedTuple):
    """A game file that has been read, and is not yet stored."""

    game: StoredGame
    players: Sequence[SeatHolder]
    battle: Game
    copied: store.CopiedLog


def store_game(*, data: bytes, name: str, key: UUID, user: User | None, **more: Any) -> StoredGame:
    """Keep a game file, as far as it is sound, and have it checked."""
    return keep_game(read_game_file(data=data, name=name, key=key, user=user, **more))


def keep_game(read: ReadGame) -> StoredGame:
    return StoredGame.objects.filter(key=read.game.key).first() or _save(*read)


def read_game_file(
    *,
    data: bytes,
    name: str,
    key: UUID,
    user: User | None,
    visibility: str = Visibility.UNLISTED,
    title: str = "",
    event_label: str = "",
    restored: bool = False,
    pack: PackVersion | None = None,
    pace: str = Pace.LIVE,
) -> ReadGame:
    """The slow half of `store_game`, for a caller that stores the game under a lock of its own.

    A `restored` game can be played on, by new private links, if it passes the check.
    """
    file = read_game(data, name)
    battle, header = file.game, file.header
    key = scoped_key(key, user, battle.entries[-1].hash)
    playable = restored and not file.flaw and (battle.finished or _sound(battle, file.lines))
    game = StoredGame(
        key=key,
        owner=user,
        title=store.plain(title or header.title, 120),
        visibility=visibility,
        event_label=event_label[:200],
        simulated=header.simulated,
        uploaded=not playable,
        pack=pack,
        pace=pace,
    )
    if file.flaw:
        game.damage = in_each_language(lambda: _damage(data))
    players = [SeatHolder(store.plain(player, 120), seated=playable) for player in header.players]
    return ReadGame(game, players, battle, store.CopiedLog(game, file.lines))


def _damage(data: bytes) -> str:
    damage = read_game(data).flaw
    return store.plain(damage.message, 500) if damage else ""


def _sound(battle: Game, lines: Sequence[bytes]) -> bool:
    """Whether the rules can be trusted to run on the cards and the work that a file carries."""
    return verify(battle.entries, lines).ok


def branch(
    *,
    access: Access,
    key: UUID,
    at: int,
    opponent: Opponent = "alone",
    seat: int = 0,
    level: str = BotLevel.EASY,
    pace: str = Pace.LIVE,
) -> StoredGame:
    """A new game that goes on from the moment after entry `at`. The original never changes."""
    origin, user = access.game, access.user
    key = scoped_key(key, user, origin.public_id, at, opponent, seat, level, pace)
    if earlier := StoredGame.objects.filter(key=key).first():
        return earlier
    if not origin.finished:
        raise Conflict(_("A game can be branched once it is over."))
    if not 0 <= at < origin.length or (battle := store.load(origin).at(at)).finished:
        raise Invalid(_("Pick a moment before the end of the game."), field="at")
    at, lines = len(battle.entries), store.lines(origin, last=len(battle.entries))
    if amendments.amendments(whole := battle.entries):  # The moment may lie inside one.
        battle = Game.load(amendments.straightened(whole))
        stored = {entry.hash: line for entry, line in zip(whole, lines, strict=True)}
        lines = [stored.get(entry.hash) or log.encode_entry(entry) for entry in battle.entries]
    if origin.verdict != CheckStatus.VERIFIED and not _sound(battle, lines):
        raise Conflict(_("This game fails its check before that moment, so it cannot go on."))
    if not battle.resumable:
        battle = battle.restarted()
    if battle.board.mode == "table":
        battle = _online(battle, required=opponent != "alone")
    me = SeatHolder(str(user or ""), mine=True)
    other = {"alone": me, "friend": SeatHolder(), "bot": SeatHolder(bot=level)}[opponent]
    game = StoredGame(
        key=key,
        owner=user,
        origin=origin,
        origin_sequence=at,
        visibility=Visibility.PRIVATE,
        event_visibility=origin.event_visibility,
        simulated=origin.simulated,
        pack_id=origin.check_pack_id,
        pace=pace,
    )
    return _save(game, (other, me) if seat else (me, other), battle, store.CopiedLog(game, lines))


def _online(battle: Game, *, required: bool) -> Game:
    """With the engine as referee, from the start of the activation if one is under way."""
    try:
        under_way = battle.board.phase == "activation" and not battle.entries[-1].at_rest
        return (battle.restarted() if under_way else battle).play(None, cmd.PlayOnline())
    except Refused:
        if required:
            raise
        return battle


def scoped_key(key: UUID, user: User | None, *what: object) -> UUID:
    """So that two people who pick the same retry key are not given the same game."""
    return uuid5(key, ascii((user and user.pk, what)))


def _save(
    game: StoredGame,
    players: Sequence[SeatHolder],
    battle: Game,
    copied: store.CopiedLog | None = None,
) -> StoredGame:
    online = battle.board.mode == "online"
    seats = [_seat(game, number, players[number], battle) for number in SEATS]
    game.clean_fields(exclude=["head", "kind", "mode"])
    if not online or any(seat.bot for seat in seats) or all(seat.host for seat in seats):
        game.pace = Pace.LIVE  # Nobody can be kept waiting.
    game.check_pack_id = game.pack_id
    game.own_visibility, game.own_delay = game.visibility, game.spectator_delay
    if online and not game.uploaded:
        battle = auto_answered(battle, seats, roll=True)
    # An event answers for the games that it starts, but is linked to one only once it is stored.
    for_event = game.owner is None and bool(game.event_label)
    game.expires = game.owner is None and not for_event
    if not for_event:
        size = copied.size if copied else sum(map(len, map(encode_entry, battle.entries)))
        require_room(game.owner, GAME_BYTES + size)
    try:
        with transaction.atomic():
            game.save(force_insert=True)
            Seat.objects.bulk_create(seats)
            record(game, battle, copied=copied)
    except IntegrityError:
        if earlier := StoredGame.objects.filter(key=game.key).first():  # sent twice at once
            return earlier
        raise
    return game


def _seat(game: StoredGame, number: int, player: SeatHolder, battle: Game) -> Seat:
    if player.bot and (player.bot not in BOTS or player.mine):
        raise Invalid(_("There is no such bot."), field="bot")
    if player.bot and battle.board.mode == "table":
        raise Invalid(_("The bot plays only online."), field="bot")
    army = battle.board.setup.armies[number]
    cards = sorted({store.plain(unit.card, 80) for unit in army.units})
    seat = Seat(
        game=game,
        number=number,
        name=player.name.strip(),
        user=game.owner if player.mine else player.user,
        bot=player.bot,
        host=player.mine,
        claimed=bool(player.mine or player.seated or player.user),
        link_key=player.link_key or uuid4(),
        faction=army.faction,
        cards=f" {' '.join(cards)} ",
    )
    seat.clean_fields(exclude=["game"])
    return seat
