from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.armies.links import pack_of_list
from frontend.armies.pack_choice import PackChoice
from runewars_core.engine.armies import MAX_BYTES, Reading, read_list
from runewars_core.engine.errors import Unreadable
from runewars_core.site.refusals import Invalid


class ListForm(forms.Form):
    """A pasted list or a file. Once valid, `reading` is what it says."""

    text = forms.CharField(
        label=_("Your list"),
        required=False,
        strip=False,
        help_text=_("From a list builder, a forum or your own notes, as text or as our own link."),
        widget=forms.Textarea(
            {
                "rows": 7,
                "spellcheck": "false",
                "placeholder": "Kari Wraithstalker, Fortuna's Dice\n2x Oathsworn Cavalry 2x2\n…",
            }
        ),
    )
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_("Text, our JSON, or a BattleScribe .ros or .rosz."),
    )
    reading: Reading

    def __init__(self, pack: PackChoice, *args: Any) -> None:
        super().__init__(*args)
        self.pack = pack

    def clean(self) -> dict[str, Any] | None:
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        try:
            if file:
                self.reading = read_list(file.read(MAX_BYTES + 1), self.pack.cards, name=file.name)
            elif text.strip():
                self.pack = pack_of_list(text, self.pack)
                self.reading = read_list(text, self.pack.cards)
            elif not self.errors:
                self.add_error("text", _("Paste a list or choose a file."))
        except (Unreadable, Invalid) as error:
            self.add_error("file" if file else "text", str(error))
        return self.cleaned_data
