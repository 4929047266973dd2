"""Finding packs, and who may see or change one."""

from functools import lru_cache
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from runewars_core.packs.models import DefaultPack, Pack, PackVersion, pack_cards
from runewars_core.site.accounts.trust import trusted_users
from runewars_core.site.models import User
from runewars_core.site.refusals import Invalid, NotFound

__all__ = ["pack_cards"]

Visitor = User | AnonymousUser | None
NO_PACK = "none"  # in an address or a form: the site's own cards, whatever the default is


def may_edit(pack: Pack, user: Visitor) -> bool:
    return isinstance(user, User) and (user.is_superuser or pack.owner_id == user.pk)


def visible_pack(slug: str, user: Visitor) -> Pack:
    pack = Pack.objects.filter(slug=slug).select_related("owner").first()
    if pack is None or (pack.hidden and not may_edit(pack, user)):
        raise NotFound(_("There is no such rule pack."))
    return pack


def listed_packs(user: Visitor) -> QuerySet[Pack]:
    """The visitor's own, and those of trusted accounts. Any other works at its address."""
    listed = Q(owner__in=trusted_users(), hidden=False, imported=False)
    return Pack.objects.filter(listed | Q(owner=user) if isinstance(user, User) else listed)


def newest_versions(packs: QuerySet[Pack]) -> QuerySet[PackVersion]:
    last = PackVersion.objects.filter(pack=OuterRef("pack")).order_by("-number").values("number")
    found = _versions().filter(pack__in=packs, number=Subquery(last[:1]))
    return found.select_related("pack__owner").order_by("name", "pack_id")


def default_version() -> PackVersion | None:
    return _versions().filter(pk__in=DefaultPack.objects.values("version")).first()


def version_by_id(version_id: UUID | None) -> PackVersion | None:
    return _versions().get(pk=version_id) if version_id else None


@lru_cache(maxsize=1024)
def ref_of(version_id: UUID | None) -> str | None:
    """A version's `ref` never changes, so a page of games need not ask for each."""
    version = version_by_id(version_id)
    return version.ref if version else None


def newer_version(version: PackVersion | None) -> PackVersion | None:
    if version is None or version.pack.hidden:
        return None
    return _versions().filter(pack=version.pack, number__gt=version.number).last()


def chosen_version(ref: str | None, *, kept: PackVersion | None = None) -> PackVersion | None:
    """The version named "SLUG.NUMBER", or the newest for "SLUG". With no name, the default.

    A hidden pack cannot be chosen, but whatever has it already may keep it.
    """
    if not ref:
        return default_version()
    if ref == NO_PACK:
        return None
    if kept and ref == kept.ref:
        return kept
    found = named_version(ref)
    if found is None or found.pack.hidden:
        message = _("This site has no rule pack “%(pack)s”.") % {"pack": ascii(ref[:100])[1:-1]}
        raise Invalid(message, field="pack")
    return found


def named_version(ref: str) -> PackVersion | None:
    """Hidden or not."""
    slug, _dot, number = ref.partition(".")
    numbered = not number or (number.isdigit() and len(number) < 9)
    if not (ref.isascii() and ref.isprintable() and numbered):
        return None
    versions = _versions().filter(pack__slug=slug)
    return (versions.filter(number=number) if number else versions).last()


def _versions() -> QuerySet[PackVersion]:
    return PackVersion.objects.select_related("pack").defer("text")
