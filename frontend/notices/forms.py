from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import get_language, get_language_info, gettext
from django.utils.translation import gettext_lazy as _

from frontend.events.forms import zone_choices
from tournaments.models import Entrant
from tournaments.notices.mail.services import Player
from tournaments.notices.models import Chat, Subscription


def _languages() -> list[tuple[str, str]]:
    codes = (code for code, _name in settings.LANGUAGES)
    return [(code, capfirst(get_language_info(code)["name_local"])) for code in codes]


class _SecretInput(forms.TextInput):
    """Never filled in again. A password field would have the browser offer to keep it."""

    def format_value(self, value: Any) -> None:
        return None


class ChatForm(forms.Form):
    address = forms.CharField(
        label=_("Webhook address, or Telegram bot token"),
        help_text=_("Whoever has it can post to your chat, so it is never shown again."),
        widget=_SecretInput(
            {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )
    room = forms.CharField(
        label=_("Telegram only: the chat"),
        help_text=_("Its number, such as -1001234567890, or a public name such as @our_channel."),
        required=False,
    )
    language = forms.ChoiceField(label=_("Language of the messages"), choices=_languages)

    def __init__(self, chat: Chat | None, data: QueryDict | None) -> None:
        shown = chat or Chat(language=get_language() or "")
        names = ("room", "language", *Chat.TOPICS)
        super().__init__(data, initial={name: getattr(shown, name) for name in names})
        self.fields |= forms.fields_for_model(Chat, Chat.TOPICS)
        if chat:
            self.fields["address"].required = False
            self.fields["address"].help_text = gettext("Leave it empty to keep the present one.")

    def topics(self) -> list[forms.BoundField]:
        return [self[name] for name in Chat.TOPICS]


class MailForm(forms.Form):
    address = forms.EmailField(label=_("Email address"), max_length=254)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zone_choices)
    language = forms.ChoiceField(label=_("Language of the messages"), choices=_languages)

    def __init__(
        self,
        player: Player,
        subscription: Subscription | None,
        data: QueryDict | None,
        visitors_address: str,
    ) -> None:
        at_event = isinstance(player, Entrant)
        self.topic_names = Subscription.TOPICS if at_event else ()
        shown = subscription or Subscription(
            language=get_language() or "",
            time_zone=player.zone.key if isinstance(player, Entrant) else settings.TIME_ZONE,
        )
        names = ("time_zone", "language", *self.topic_names)
        super().__init__(data, initial={name: getattr(shown, name) for name in names})
        self.fields |= forms.fields_for_model(Subscription, self.topic_names)
        address = self.fields["address"]
        if subscription:
            address.required = False
            address.help_text = gettext("Leave it empty to keep the present one.")
            address.widget.attrs["placeholder"] = subscription.address_hint
        else:
            address.initial = visitors_address
        if isinstance(player, Entrant) and player.time_zone:
            del self.fields["time_zone"]
        elif not (subscription or data):
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True

    def topics(self) -> list[forms.BoundField]:
        return [self[name] for name in self.topic_names]

    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value != ""}
