"""`{% load address_keys %}`: the keys for `address_keys/key.html`."""

from django import template

from frontend.address_keys import keys

register = template.Library()
register.simple_tag(keys.player_key, name="player_key")
register.simple_tag(keys.staff_key, name="staff_key")
