"""Adding photos to a game, putting them in order, and removing them."""

from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays import signals
from replays.access import Access
from replays.keepers import keeper_of
from replays.models import Photo, StoredGame
from replays.photos import decoding, files, worker
from replays.photos.ordering import rounds_by_time
from replays.selectors import no_such_photo, photos_of, took
from replays.services.jobs import MOST_LOSSES, RESEND_AFTER
from replays.services.locking import lock
from runewars_core.engine.setup import ROUNDS
from runewars_core.site.accounts.quotas import require_room
from runewars_core.site.db.commits import after_commit
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, Refusal

MOST_PHOTOS = 100  # of one game
SILENT_AFTER = timedelta(minutes=5)
STRAY_AFTER = timedelta(hours=1)  # far longer than from an upload's file to its row


def add_photo(
    *,
    access: Access,
    key: UUID,
    data: bytes,
    name: str = "",
    round: int | None = None,
    sequence: int | None = None,
) -> Photo:
    """With no `round`, it takes its place among its taker's photos by the time taken."""
    require_photographer(access)
    game, taker = access.game, next(iter(access.identities), "")
    _check_round(round or 0)
    if not 0 <= (sequence or 0) <= game.length:
        raise Invalid(_("The game has no such moment."), field="sequence")
    try:
        taken_at = decoding.examine(data)
    except Refusal as refusal:
        message = f"{name}: {refusal.message}" if name else refusal.message
        raise type(refusal)(message, field="file") from None
    photo = Photo(game=game, key=uuid5(key, taker), taker=taker, sequence=sequence)
    photo.round, photo.round_chosen = round or 0, round is not None
    photo.taken_at, photo.digest, photo.size = taken_at, sha256(data).hexdigest(), len(data)
    kept = None
    try:
        # Before the lock, so that a slow storage holds up nobody's move.
        files.write(photo, files.UPLOAD, data)
        kept = _keep(photo)
    finally:
        if kept is not photo:
            files.erase(photo)
    kept.refresh_from_db(fields=["round"])
    return kept


def require_photographer(access: Access) -> None:
    if not access.photographs:
        raise Forbidden(_("Only a game's players and staff may add or change its photos."))


def require_remover(access: Access) -> None:
    if not access.removes_photos:
        require_photographer(access)


def _check_round(round: int) -> None:
    if not 0 <= round <= ROUNDS:
        message = _("A photo's round is from 0, for deployment, to %(last)d.")
        raise Invalid(message % {"last": ROUNDS}, field="round")


@transaction.atomic
def _keep(photo: Photo) -> Photo:
    game = photo.game
    lock(game)
    if earlier := game.photos.filter(key=photo.key).first() or _same_shot(photo):
        return earlier
    if game.photos.count() >= MOST_PHOTOS:
        message = _("A game holds at most %(most)d photos. Remove one first.")
        raise Conflict(message % {"most": MOST_PHOTOS})
    require_room(keeper_of(game), photo.size, under_way=not game.finished)
    photo.save()
    _put_in_order(game, photo.taker)
    after_commit(worker.develop_photo.delay, photo.pk)
    worker.announce(photo)
    return photo


def _same_shot(photo: Photo) -> Photo | None:
    """Someone who is not sure what arrived picks the whole batch again."""
    same = _usable(photo.game, photo.taker).filter(digest=photo.digest, taken_at__isnull=False)
    if photo.round_chosen:
        same = same.filter(round=photo.round)
    return same.filter(sequence=photo.sequence).first()


def _usable(game: StoredGame, taker: str) -> QuerySet[Photo]:
    return game.photos.filter(taker=taker).exclude(status=Photo.Status.FAILED)


def _put_in_order(game: StoredGame, taker: str) -> None:
    own = list(_usable(game, taker).order_by(F("taken_at").asc(nulls_last=True), "id"))
    # One that has been marked may have given its round a checkpoint.
    loose = [photo for photo in own if not (photo.round_chosen or photo.marks)]
    filled = {photo.round for photo in own if photo not in loose}
    rounds = rounds_by_time([photo.taken_at for photo in loose], filled)
    for photo, round in zip(loose, rounds, strict=True):
        photo.round = round
    Photo.objects.bulk_update(loose, ["round"])


@transaction.atomic
def move_photos(*, access: Access, rounds: Mapping[int, int]) -> None:
    """Give photos, by id, other rounds. The rest stay where they were seen to be, from now on."""
    require_photographer(access)
    lock(access.game)
    photos = photos_of(access).in_bulk()
    for photo_id, round in rounds.items():
        _check_round(round)
        if photo_id not in photos:
            raise no_such_photo()
        photos[photo_id].round = round
        worker.announce(photos[photo_id])
    for photo in photos.values():
        photo.round_chosen = True
    Photo.objects.bulk_update(photos.values(), ["round", "round_chosen"])


@transaction.atomic
def remove_photo(*, access: Access, photo: Photo) -> None:
    if not took(access, photo):
        require_remover(access)
    lock(access.game)
    discard(photos_of(access).filter(pk=photo.pk))
    _put_in_order(access.game, photo.taker)
    signals.photo_removed.send(StoredGame, game=access.game)
    worker.announce(photo)


def discard(unwanted: QuerySet[Photo]) -> None:
    for photo in unwanted:
        after_commit(files.erase, photo)
    unwanted.delete()


def resend_lost_photos() -> None:
    now = timezone.now()
    silent = Photo.objects.filter(status=Photo.Status.RUNNING, touched_at__lt=now - SILENT_AFTER)
    for photo in silent.select_related("game"):
        if photo.attempt >= MOST_LOSSES:
            worker.give_up(photo)
        else:
            silent.filter(pk=photo.pk).update(status=Photo.Status.QUEUED)
    waiting = Photo.objects.filter(status=Photo.Status.QUEUED, touched_at__lt=now - RESEND_AFTER)
    for photo_id in waiting.order_by("touched_at").values_list("pk", flat=True)[:200]:
        waiting.filter(pk=photo_id).update(touched_at=now)
        worker.develop_photo.delay(photo_id)


def discard_stray_uploads() -> None:
    """A kill can leave an upload with no row, or with one that has failed.

    Pictures with no row are left, or a start on the wrong database would erase every photo.
    """
    wanted = Photo.objects.exclude(status=Photo.Status.FAILED).order_by()
    keys = {key.hex for key in wanted.values_list("storage_key", flat=True)}
    files.erase_uploads(older_than=timezone.now() - STRAY_AFTER, but=keys)
