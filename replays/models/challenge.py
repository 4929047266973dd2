"""An invitation to a game for which the friend brings their own army.

A game's first entry holds both armies, so there is no game until both are in. Until then the
host's army is only here, where no page, export or picture of a game can reach it.
"""

from datetime import datetime, timedelta
from functools import cached_property
from uuid import uuid4

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from replays.models.game import Seat, StoredGame, Visibility, new_public_id
from replays.models.pace import Pace
from runewars_core.engine.armies import Army
from runewars_core.engine.catalogue.model import Catalogue
from runewars_core.engine.setup import Settings
from runewars_core.packs.models import PackVersion
from runewars_core.packs.selectors import pack_cards
from runewars_core.site.models import User

LIFE = timedelta(days=30)


class Challenge(models.Model):
    # The game takes over the id and both seats' keys, so every link goes on working.
    public_id = models.CharField(max_length=14, unique=True, default=new_public_id)
    host_key = models.UUIDField(default=uuid4)
    guest_key = models.UUIDField(default=uuid4)
    key = models.UUIDField(unique=True)  # the retry key that made it
    owner = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="challenges"
    )
    host_name = models.CharField(_("name"), max_length=120, blank=True)
    guest_name = models.CharField(_("name"), max_length=120, blank=True)
    title = models.CharField(_("title"), max_length=120, blank=True)
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.UNLISTED)
    pace = models.CharField(_("pace"), max_length=8, choices=Pace, default=Pace.LIVE)
    pack = models.ForeignKey(PackVersion, models.PROTECT, null=True, blank=True, related_name="+")
    options = models.JSONField()  # the engine's Settings
    army = models.JSONField()
    any_list = models.BooleanField(default=False)  # neither list need be legal
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.title or self.public_id

    def get_absolute_url(self) -> str:
        return f"/play/invitations/{self.public_id}/"

    @property
    def settings(self) -> Settings:
        return msgspec.convert(self.options, Settings)

    @property
    def cards(self) -> Catalogue:
        return pack_cards(self.pack_id)

    @property
    def host_army(self) -> Army:
        return msgspec.convert(self.army, Army)

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LIFE

    @cached_property
    def host(self) -> Seat:
        """As the seat will be. It is not saved."""
        game, name = StoredGame(public_id=self.public_id), self.host_name
        return Seat(
            game=game, number=0, name=name, user=self.owner, claimed=True, link_key=self.host_key
        )

    @cached_property
    def guest(self) -> Seat:
        return Seat(game=self.host.game, number=1, name=self.guest_name, link_key=self.guest_key)
