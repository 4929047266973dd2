"""The API of an event's chat, and of a player's mail and calendar."""

from typing import Any

from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from runewars_core.site.accounts.one_time_links import can_send_mail
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle
from tournaments.api.base import EventView, action, listing
from tournaments.models import Entrant
from tournaments.notices import calendars
from tournaments.notices.chat import services as chats
from tournaments.notices.mail import services as mail
from tournaments.notices.models import Chat, Message, Subscription
from tournaments.permissions import Permission


class ChatSerializer(serializers.ModelSerializer[Chat]):
    class Meta:
        model = Chat
        fields = ("service", "address", "room", "language", *Chat.TOPICS, "trouble", "stopped")
        read_only_fields = ("service", "trouble")
        extra_kwargs = {"address": {"write_only": True}}


class EventChatSerializer(serializers.Serializer[Any]):
    chat = ChatSerializer(allow_null=True)


class ChatMessageSerializer(serializers.ModelSerializer[Message]):
    class Meta:
        model = Message
        fields = ("id", "kind", "state", "created_at")


class SubscriptionSerializer(serializers.ModelSerializer[Subscription]):
    address_hint = serializers.CharField(read_only=True)

    class Meta:
        model = Subscription
        fields = (
            *("address", "address_hint", "language", "time_zone"),
            *(*Subscription.TOPICS, "confirmed", "stopped"),
        )
        read_only_fields = ("confirmed", "stopped")
        extra_kwargs = {"address": {"write_only": True}}


class MyNoticesSerializer(serializers.Serializer[Any]):
    calendar = serializers.URLField()
    mail_is_set_up = serializers.BooleanField()
    mail = SubscriptionSerializer(allow_null=True)


class EventChat(EventView):
    permission = Permission.CONFIGURE

    @extend_schema(summary="The event's chat, without its address", responses=EventChatSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return self.show(EventChatSerializer, {"chat": chats.chat_of(self.event)})

    @extend_schema(
        summary="Connect a chat, or change it",
        request=ChatSerializer,
        responses=EventChatSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        self.call(chats.set_chat, changes=self.read(ChatSerializer, partial=True))
        return self.get(request, slug)

    @extend_schema(summary="Disconnect the chat", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        self.call(chats.disconnect_chat)
        return Response(status=204)


class MyNotices(EventView):
    permission = Permission.PLAY

    @property
    def me(self) -> Entrant:
        assert self.actor.entrant
        return self.actor.entrant

    @extend_schema(summary="My calendar feed and my mail", responses=MyNoticesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        mine = {
            "calendar": absolute_url(request, calendars.feed_path(self.me)),
            "mail_is_set_up": can_send_mail(),
            "mail": mail.subscription_of(self.me),
        }
        return self.show(MyNoticesSerializer, mine)

    @extend_schema(
        summary="Ask for mail", request=SubscriptionSerializer, responses=MyNoticesSerializer
    )
    def patch(self, request: Request, slug: str) -> Response:
        throttle(request, "mail-sign-up")
        mail.ask_for_mail(player=self.me, changes=self.read(SubscriptionSerializer, partial=True))
        return self.get(request, slug)

    @extend_schema(summary="Stop my mail, and forget my address", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        mail.forget_address(player=self.me)
        return Response(status=204)


messages = listing(
    "The chat's recent messages, newest first",
    Permission.CONFIGURE,
    ChatMessageSerializer,
    lambda view: Message.objects.filter(chat__event=view.event).order_by("-id"),
)
event = [
    path("chat/", EventChat.as_view()),
    path("chat/messages/", messages),
    path("chat/test/", action(chats.send_test, "Send a test to the chat")),
    path("chat/retry/", action(chats.retry_chat, "Try the chat again")),
    path("chat/drop/", action(chats.drop_unsent, "Skip the chat's unsent messages")),
    path("me/notices/", MyNotices.as_view()),
]
urlpatterns = [path("events/<slug:slug>/", include(event))]
