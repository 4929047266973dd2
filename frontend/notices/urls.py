from django.urls import path

from frontend.notices import calendars, chat, mail

app_name = "notices"

urlpatterns = [
    path("events/<slug:slug>/desk/chat/", chat.settings, name="chat"),
    path("events/<slug:slug>/me/notices/", mail.at_event, name="mine"),
    path("events/<slug:slug>/calendar.ics", calendars.event_day, name="event-calendar"),
    path("calendar/<slug:token>/<slug:language>.ics", calendars.feed, name="feed"),
    path("play/<slug:public_id>/mail/", mail.in_game, name="game-mail"),
    path("mail/<slug:token>/confirm/", mail.confirm, name="confirm-mail"),
    path("mail/<slug:token>/stop/", mail.stop, name="stop-mail"),
]
