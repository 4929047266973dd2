"""A rule pack and its versions. Each change makes a new version, and no version ever changes."""

import tomllib
from functools import lru_cache
from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from runewars_core.engine.cards import Catalogue, builtin_catalogue, catalogue
from runewars_core.engine.cards.overrides import Credits, Document, apply_document
from runewars_core.site.models import User

#: Begins the address of what an import has yet to release. No name gives such an address.
STAGED = "_"


class Pack(models.Model):
    slug = models.SlugField(max_length=80, unique=True)  # all that guards an unlisted pack
    key = models.UUIDField(unique=True)  # the retry key that made it
    name = models.CharField(max_length=80)  # of its newest version
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="packs")
    hidden = models.BooleanField(default=False)  # by the site's owner
    imported = models.BooleanField(default=False)  # with an event's file, and so never listed

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/packs/{self.slug}/"

    @property
    def newest(self) -> "PackVersion":
        return self.versions.latest("number")


class PackVersion(models.Model):
    # Random, so that a cache by id holds after a restore or a rolled-back write.
    id = models.UUIDField(primary_key=True, default=uuid4)
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    text = models.TextField()  # the pack's file, as it is exported
    key = models.UUIDField(null=True, blank=True)  # the retry key that made it
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pack_id", "number"]
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="version_number")]

    def __str__(self) -> str:
        name = gettext("A hidden rule pack") if self.pack.hidden else self.name
        return gettext("%(pack)s, version %(number)s") % {"pack": name, "number": self.number}

    def get_absolute_url(self) -> str:
        return f"{self.pack.get_absolute_url()}?version={self.number}"

    @property
    def ref(self) -> str:
        """How an address, a form or the API names this version."""
        return f"{self.pack.slug}.{self.number}"

    @property
    def document(self) -> Document:
        return tomllib.loads(self.text)

    @property
    def credits(self) -> Credits:
        """Read afresh, since a name can be erased from a version."""
        credits: Credits = self.document.get("credits", {})
        return credits

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.id)


class DefaultPack(models.Model):
    """What new events, games and armies start with. There is at most one row."""

    version = models.ForeignKey(PackVersion, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.version)


def pack_cards(version_id: UUID | None) -> Catalogue:
    """A version's cards or, for None, the site's own."""
    return _version_cards(version_id) if version_id else catalogue()


@lru_cache(maxsize=128)
def _version_cards(version_id: UUID) -> Catalogue:
    # It shares every card that it does not change with the built-in catalogue, so it is small.
    return apply_document(builtin_catalogue(), PackVersion.objects.get(pk=version_id).document)
