"""The desk's page for the event's chat."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from frontend.events.access import Visit, event_page
from frontend.events.settings_forms import TITLES
from frontend.notices.forms import ChatForm
from frontend.site.view_helpers import posted
from runewars_core.site.refusals import refusals_on
from tournaments.notices.chat import services
from tournaments.permissions import Permission

MESSAGES_SHOWN = 15


@event_page(Permission.CONFIGURE)
def settings(visit: Visit) -> HttpResponse:
    chat = services.chat_of(visit.event)
    form = ChatForm(chat, posted(visit.request))
    if form.is_valid():
        with refusals_on(form):
            visit.call(services.set_chat, changes=form.cleaned_data)
            messages.success(visit.request, _("Settings saved."))
            return redirect("notices:chat", visit.event.slug)
    return visit.render(
        "chat",
        tab="settings",
        section="chat",
        sections=TITLES,
        form=form,
        chat=chat,
        recent=chat.messages.order_by("-id")[:MESSAGES_SHOWN] if chat else (),
    )
