"""A game's photos."""

from typing import Annotated

from django.http import HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Meta, Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from replays import selectors, services
from replays.access import Access
from replays.api.base import GameApi, answer, operation
from replays.api.structs import Moment, RequestBody
from replays.downloads import CACHE_CONTROL
from replays.models import Photo
from replays.photos.decoding import MOST_BYTES
from replays.services.photos import MOST_PHOTOS, require_photographer, require_remover
from runewars_core.engine.setup import ROUNDS
from runewars_core.site.api.pagination import Pages
from runewars_core.site.refusals import Invalid
from runewars_core.site.web.absolute_urls import absolute_url
from runewars_core.site.web.rate_limits import throttle

Round = Annotated[int, Meta(ge=0, le=ROUNDS)]
UPLOAD = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {"type": "string", "format": "binary"},
        "round": {"type": "integer", "minimum": 0, "maximum": ROUNDS},
        "sequence": {"type": "integer", "minimum": 0},
    },
}
PAGING = (OpenApiParameter("page", int), OpenApiParameter("page_size", int))


class PhotoFacts(Struct):
    """The addresses are null until the picture is ready. `error` says why it never will be."""

    id: int
    round: int
    sequence: int | None
    url: str | None
    thumbnail_url: str | None
    width: int
    height: int
    mine: bool
    error: str


class PhotoPage(Struct):
    count: int
    next: str | None
    previous: str | None
    results: list[PhotoFacts]


class NewPhoto(Struct):
    round: int | None = None
    sequence: Moment | None = None


class PhotoRound(RequestBody):
    id: int
    round: Round


class PhotoOrder(RequestBody):
    photos: Annotated[list[PhotoRound], Meta(max_length=MOST_PHOTOS)]


def _facts(request: Request, access: Access, photo: Photo) -> PhotoFacts:
    return PhotoFacts(
        id=photo.pk,
        round=photo.round,
        sequence=photo.sequence,
        url=photo.url and absolute_url(request, photo.url),
        thumbnail_url=photo.thumbnail_url and absolute_url(request, photo.thumbnail_url),
        width=photo.width,
        height=photo.height,
        mine=selectors.took(access, photo),
        error=photo.reason,
    )


class PhotosApi(GameApi):
    parser_classes = [MultiPartParser]

    @operation("photos", "The photos that you may see, by round", PhotoPage, query=PAGING)
    def get(self, request: Request, public_id: str) -> HttpResponse:
        access, pages = self.access(public_id), Pages()
        shown = pages.paginate_queryset(selectors.photos_of(access), request) or ()
        photos = [_facts(request, access, photo) for photo in shown]
        count = pages.page.paginator.count if pages.page else 0
        return answer(PhotoPage(count, pages.get_next_link(), pages.get_previous_link(), photos))

    @operation(
        "add_photo",
        "Add a photo. With no round, it is placed by the time taken",
        PhotoFacts,
        status=201,
        request={"multipart/form-data": UPLOAD},
    )
    def post(self, request: Request, public_id: str) -> HttpResponse:
        throttle(request, "photo")
        access = self.access(public_id)
        require_photographer(access)
        if len(sent := request.FILES.getlist("file")) != 1:
            raise Invalid(_("Send one photo at a time, as “file”."), field="file")
        new = self.form(NewPhoto)
        photo = services.add_photo(
            access=access,
            key=self.key,
            data=sent[0].read(MOST_BYTES + 1),
            name=sent[0].name or "",
            round=new.round,
            sequence=new.sequence,
        )
        return answer(_facts(request, access, photo), 201)


class PhotoOrderApi(GameApi):
    @operation("order_photos", "Give photos other rounds", None, PhotoOrder, status=204)
    def post(self, request: Request, public_id: str) -> HttpResponse:
        access, order = self.access(public_id), self.body(PhotoOrder)
        services.move_photos(access=access, rounds={one.id: one.round for one in order.photos})
        return HttpResponse(status=204)


class OnePhotoApi(GameApi):
    @operation("remove_photo", "Remove a photo", None, status=204)
    def delete(self, request: Request, public_id: str, photo_id: int) -> HttpResponse:
        access = self.access(public_id)
        if photo := selectors.photos_of(access).filter(pk=photo_id).first():  # else a retry
            services.remove_photo(access=access, photo=photo)
        else:
            require_remover(access)
        return HttpResponse(status=204)


def _jpeg(request: Request, photo: Photo, *, thumbnail: bool) -> HttpResponse:
    """A picture never changes, but who may see it does, so a browser asks each time."""
    tag = f'"{photo.storage_key.hex[:16]}"'
    response = get_conditional_response(request, tag) or HttpResponse(
        selectors.photo_bytes(photo, thumbnail=thumbnail), "image/jpeg"
    )
    response["ETag"], response["Cache-Control"] = tag, CACHE_CONTROL
    return response


JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}


class PictureApi(GameApi):
    @operation("photo_picture", "A photo, upright and with no metadata", None, responses=JPEG)
    def get(self, request: Request, public_id: str, photo_id: int) -> HttpResponse:
        return _jpeg(request, selectors.photo_of(self.access(public_id), photo_id), thumbnail=False)


class ThumbnailApi(GameApi):
    @operation("photo_thumbnail", "A photo, small", None, responses=JPEG)
    def get(self, request: Request, public_id: str, photo_id: int) -> HttpResponse:
        return _jpeg(request, selectors.photo_of(self.access(public_id), photo_id), thumbnail=True)


class StraightenedApi(GameApi):
    @operation(
        "photo_straightened",
        "A marked photo as if from above, covering exactly the table",
        None,
        responses={(200, "image/webp"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, public_id: str, photo_id: int) -> HttpResponse:
        photo = selectors.photo_of(self.access(public_id), photo_id)
        tag = f'"{photo.marks_digest}"'
        response = get_conditional_response(request, tag)
        if response is None:
            throttle(request, "new-picture")
            response = HttpResponse(selectors.straightened(photo), "image/webp")
        response["ETag"], response["Cache-Control"] = tag, CACHE_CONTROL
        return response
