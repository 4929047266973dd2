"""A report as a file. An author's is made when asked for, so no copy outlives a removed photo."""

from base64 import b64encode
from io import BytesIO

from django.template.loader import render_to_string
from PIL import Image

from frontend.review.files import styles
from replays import selectors
from replays.access import Access
from replays.models import BattleReport
from replays.rendering import page_writers
from runewars_core.engine.present.battle_report.contents import contents_of
from runewars_core.engine.present.battle_report.markdown import markdown_zip
from runewars_core.engine.present.battle_report.writing import PickedPhoto, Writing
from runewars_core.engine.present.recording import Recording

LONGEST_SIDE = 1536  # of a photo, so that a whole report can go in a message


def report_html(recording: Recording, writing: Writing | None = None) -> str:
    """With no writing, the printable report."""
    context = {"contents": contents_of(recording, writing), "styles": styles("reports/report.css")}
    return render_to_string("reports/file.html", context)


def html_file(access: Access, report: BattleReport) -> bytes:
    def embedded(photo: PickedPhoto) -> PickedPhoto:
        data = b64encode(_jpeg(access, photo.id)).decode()
        return photo._replace(url=f"data:image/jpeg;base64,{data}")

    writing = selectors.writing_of(access, report)
    sections = [one._replace(photos=tuple(map(embedded, one.photos))) for one in writing.sections]
    recording = selectors.reported_recording(access)
    return report_html(recording, writing._replace(sections=tuple(sections))).encode()


def markdown_file(access: Access, report: BattleReport) -> bytes:
    recording, writing = selectors.reported_recording(access), selectors.writing_of(access, report)
    return markdown_zip(contents_of(recording, writing), lambda photo_id: _jpeg(access, photo_id))


def _jpeg(access: Access, photo_id: int) -> bytes:
    image = Image.open(BytesIO(selectors.photo_bytes(selectors.photo_of(access, photo_id))))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1)
    file = BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


page_writers["report"] = report_html
