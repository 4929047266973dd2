"""The site's languages: English, and each one that has a folder in `frontend/locale`."""

from pathlib import Path

LOCALE_DIR = Path(__file__).resolve().parents[1] / "frontend/locale"
LANGUAGE_CODES = ["en", *sorted(path.name for path in LOCALE_DIR.iterdir() if path.is_dir())]
