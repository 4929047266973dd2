"""The peer of the live route: the same stream as an ordinary async Django view."""

import asyncio
import sys

import django
import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

queues = set()


async def live(request):
    async def events():
        queues.add(queue := asyncio.Queue())
        yield "event: hello\ndata: {}\n\n"
        while True:
            yield await queue.get()

    return StreamingHttpResponse(events(), content_type="text/event-stream")


async def change(request):
    for queue in queues:
        queue.put_nowait("event: changed\ndata: {}\n\n")
    return HttpResponse()


urlpatterns = [path("live/", live), path("healthz", change)]

if __name__ == "__main__":
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
    django.setup()
    uvicorn.run(get_asgi_application(), port=int(sys.argv[-1]), log_level="error", lifespan="off")
