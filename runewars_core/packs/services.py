"""Making, changing and removing packs. A pack is checked whole before anything is stored."""

from collections.abc import Collection
from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, QuerySet, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from runewars_core.engine.cards.credits import without_names
from runewars_core.engine.cards.overrides import Document, split_heading
from runewars_core.engine.cards.pack_documents import (
    changed,
    pack_catalogue,
    require_small,
    write_pack,
)
from runewars_core.engine.cards.pack_limits import require_bounded
from runewars_core.packs.models import DefaultPack, Pack, PackVersion
from runewars_core.packs.selectors import may_edit
from runewars_core.site.accounts import quotas
from runewars_core.site.models import User
from runewars_core.site.refusals import Conflict, Forbidden, Invalid, NotFound
from runewars_core.site.slugs import unguessable_slug

VERSION_BYTES = 500  # besides its text


@quotas.meter
def _packs(users: QuerySet[User] | None) -> int:
    if users is None:
        versions = PackVersion.objects.filter(pack__owner=None)
    else:
        versions = PackVersion.objects.filter(pack__owner__in=users)
    return int(versions.aggregate(size=Sum(Length("text") + VERSION_BYTES, default=0))["size"])


def create_pack(*, user: User, key: UUID, document: Document) -> Pack:
    """`document` needs only a `name`. One from a file keeps its version's number."""
    text = _checked(document)
    heading = split_heading(document)[0]
    key = uuid5(key, f"{user.pk} {text}")
    if earlier := Pack.objects.filter(key=key).first():
        return earlier
    quotas.require_room(user, len(text) + VERSION_BYTES)
    slug = unguessable_slug(heading.name)
    pack = Pack(slug=slug, key=key, name=heading.name, owner=user)
    try:
        with transaction.atomic():
            pack.save()
            pack.versions.create(number=heading.version, name=heading.name, text=text)
    except IntegrityError:  # sent twice at once
        return Pack.objects.get(key=key)
    return pack


def stage_pack(*, user: User, document: Document, slug: str) -> PackVersion:
    """For an event's file. The pack is nobody's until `release_packs`."""
    text, heading = _checked(document), split_heading(document)[0]
    quotas.require_room(user, len(text) + VERSION_BYTES)
    with transaction.atomic():
        pack = Pack.objects.create(slug=slug, key=uuid4(), name=heading.name, imported=True)
        return pack.versions.create(number=heading.version, name=heading.name, text=text)


def release_packs(*, user: User, packs: QuerySet[Pack]) -> None:
    for pack in packs:
        Pack.objects.filter(pk=pack.pk).update(owner=user, slug=unguessable_slug(pack.name))


def change_pack(
    *, pack: Pack, user: User, change: Document, key: UUID, supplied_by: str = ""
) -> PackVersion:
    """Merge a fragment of an override document into the newest version, and keep it as the next.

    None takes a value out. A change that changes nothing returns the newest version.
    """
    require_editor(pack, user)
    require_bounded(change)
    key = uuid5(key, ascii((user.pk, change)))
    while True:  # The check is made outside the lock, and again if another change came first.
        if earlier := pack.versions.filter(key=key).first():
            return earlier
        newest = pack.versions.last()
        if newest is None:
            raise NotFound(_("There is no such rule pack."))
        document = changed(newest.document, change, supplied_by or str(user))
        if version := _next_version(newest, document, user, key):
            return version


def restore_version(*, version: PackVersion, user: User, key: UUID) -> PackVersion:
    """Make an earlier version's contents the newest again."""
    return replace_pack(pack=version.pack, user=user, document=version.document, key=key)


def replace_pack(*, pack: Pack, user: User, document: Document, key: UUID) -> PackVersion:
    """Keep a whole document, such as a newer file of the same pack, as the next version."""
    require_editor(pack, user)
    key = uuid5(key, ascii((user.pk, document)))
    while True:
        if earlier := pack.versions.filter(key=key).first():
            return earlier
        if version := _next_version(pack.newest, document, user, key):
            return version


def erase_credits(*, user: User, names: Collection[str]) -> None:
    """The one change that a stored version takes. It alters no card.

    The site's owner can edit any pack, so their name may be on any.
    """
    known = {user.username, user.display_name, *names} - {""}
    versions = PackVersion.objects.filter(text__contains="[credits.")
    for version in versions if user.is_superuser else versions.filter(pack__owner=user):
        if (document := without_names(version.document, known)) != version.document:
            PackVersion.objects.filter(pk=version.pk).update(text=write_pack(document))


def _next_version(
    newest: PackVersion, document: Document, user: User, key: UUID
) -> PackVersion | None:
    """None if `newest` no longer is."""
    pack = newest.pack
    text = _checked(document | {"version": newest.number + 1})
    if _text(document | {"version": newest.number}) == newest.text:
        return newest
    quotas.require_room(pack.owner, len(text) + VERSION_BYTES)
    with transaction.atomic():
        if not Pack.objects.select_for_update().filter(pk=pack.pk).first():
            raise NotFound(_("There is no such rule pack."))
        if pack.versions.filter(number__gt=newest.number).exists():
            return None
        pack.name = document["name"]
        pack.save(update_fields=["name"])
        version = pack.versions.create(number=newest.number + 1, name=pack.name, text=text, key=key)
        if user.is_superuser:  # Nobody else's change reaches the whole site unasked.
            DefaultPack.objects.filter(version=newest).update(version=version)
    return version


def _checked(document: Document) -> str:
    pack_catalogue(document)
    return _text(document)


def _text(document: Document) -> str:
    heading, changes = split_heading(document)
    described = {"description": heading.description} if heading.description else {}
    text = write_pack({"name": heading.name, "version": heading.version, **described, **changes})
    require_small(len(text.encode()))
    return text


def require_editor(pack: Pack, user: User) -> None:
    if not may_edit(pack, user):
        raise Forbidden(_("Only its maker can change this pack. Make a copy of your own."))


def require_site_owner(user: User) -> None:
    if not user.is_superuser:
        raise Forbidden(_("Only the site's owner can choose its default rule pack."))


@transaction.atomic
def set_default(*, user: User, version: PackVersion | None) -> None:
    """Events, games and links that exist already keep their own pack."""
    require_site_owner(user)
    if version is None:
        DefaultPack.objects.all().delete()
    elif version.pack.hidden:
        raise Invalid(_("A hidden pack cannot be the default."))
    else:
        DefaultPack.objects.update_or_create(pk=1, defaults={"version": version})


@transaction.atomic
def hide_pack(*, pack: Pack, hidden: bool) -> None:
    """Its page goes, and nothing new can choose it. What has it already plays on."""
    pack.hidden = hidden
    pack.save(update_fields=["hidden"])
    if hidden:
        DefaultPack.objects.filter(version__pack=pack).delete()


@transaction.atomic
def delete_pack(*, pack: Pack, user: User) -> None:
    require_editor(pack, user)
    if not user.is_superuser and DefaultPack.objects.filter(version__pack=pack).exists():
        raise Conflict(
            _("This pack is the site's default, so only the site's owner can delete it.")
        )
    try:
        pack.delete()
    except ProtectedError:
        raise Conflict(_("An event or a game uses this pack, so it cannot be deleted.")) from None
