"""A pack as one file: downloading it, and importing one after a preview."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from frontend.packs.differences import differences
from frontend.packs.editing import editable_pack, mistakes_on
from frontend.packs.views import asked_version
from frontend.site.view_helpers import page, posted, signed_in
from runewars_core.engine.cards.overrides import split_heading
from runewars_core.engine.cards.pack_documents import MAX_PACK_BYTES, read_pack, write_pack
from runewars_core.packs import selectors, services
from runewars_core.packs.models import PackVersion
from runewars_core.site.web.rate_limits import throttle
from runewars_core.site.web.retry_keys import retry_key


def pack_file(version: PackVersion) -> HttpResponse:
    name = f"{slugify(version.name) or 'pack'}-{version.number}.toml"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(
        version.text, content_type="application/toml; charset=utf-8", headers=headers
    )


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    return pack_file(asked_version(request, selectors.visible_pack(slug, request.user)))


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("A rule pack's file"),
        required=False,
        help_text=_("One that another site exported, or an override file. Its name ends in .toml."),
    )
    text = forms.CharField(required=False, widget=forms.HiddenInput)  # what the preview showed

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["text"]):
            self.add_error("file", gettext("Choose a file."))


@page
@login_required
def import_pack(request: HttpRequest) -> HttpResponse:
    """A file is only previewed. Nothing is kept until the preview is sent back."""
    user, form = signed_in(request), ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        throttle(request, "pack")
        file, text = form.cleaned_data["file"], form.cleaned_data["text"]
        with mistakes_on(form, {}):
            data = file.read(MAX_PACK_BYTES + 1) if file else text.replace("\r\n", "\n").encode()
            document, cards = read_pack(data, file.name if file else gettext("The file"))
            heading = split_heading(document)[0]
            if file:
                context = {
                    "heading": heading,
                    "text": write_pack(document),
                    "differences": differences(cards),
                    "namesake": user.packs.filter(name=heading.name, imported=False).last(),
                }
                return render(request, "packs/preview.html", context)
            if slug := request.POST.get("into"):
                pack = editable_pack(request, slug)
                services.replace_pack(
                    pack=pack, user=user, document=document, key=retry_key(request)
                )
            else:
                pack = services.create_pack(user=user, key=retry_key(request), document=document)
            messages.success(request, gettext("The pack has been imported."))
            return redirect(pack)
    return render(request, "packs/import.html", {"form": form}, status=400 if form.errors else 200)
