from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from frontend.photos.reordering import moves_of, read_move
from frontend.site.view_helpers import page
from replays import selectors, services
from replays.access import Access, access_of
from replays.models import Photo
from replays.models.photo import round_label
from replays.photos.decoding import MOST_BYTES
from replays.services.photos import MOST_PHOTOS, require_remover
from runewars_core.engine.setup import ROUNDS
from runewars_core.site.web.retry_keys import retry_key
from tournaments.services import end_as_confirmed


@page
@never_cache
@ensure_csrf_cookie
def photos(request: HttpRequest, public_id: str) -> HttpResponse:
    access = access_of(request, public_id)
    if "end" in request.POST:
        end_as_confirmed(access=access, key=retry_key(request))
        return redirect(access.game)
    if request.method == "POST":
        _change(request, access)
        return redirect("game-photos", public_id)
    seen = list(selectors.photos_of(access))
    usable = [photo for photo in seen if photo.status != Photo.Status.FAILED]
    context = {
        "game": access.game,
        "access": access,
        "cards": [
            {"photo": photo, "moves": moves_of(usable, at), "mine": selectors.took(access, photo)}
            for at, photo in enumerate(usable)
        ],
        "failed": [photo for photo in seen if photo.status == Photo.Status.FAILED],
        "rounds": [(round, round_label(round)) for round in range(ROUNDS + 1)],
        "limits": {"megabytes": MOST_BYTES // 10**6, "photos": MOST_PHOTOS},
    }
    return render(request, "photos/page.html", context)


def _change(request: HttpRequest, access: Access) -> None:
    require_remover(access)
    if "remove" in request.POST:
        for photo in selectors.photos_of(access):  # None matches the second time.
            if str(photo.pk) == request.POST["remove"]:
                services.remove_photo(access=access, photo=photo)
    else:
        services.move_photos(access=access, rounds=read_move(request.POST.get("move", "")))
