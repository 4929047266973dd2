import io
import zipfile

import openpyxl


def workbook(sheets, merged=()):
    """Sheets by title, each a list of rows. The first sheet's `merged` ranges are merged."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def rewritten(data, old, new):
    """A workbook with some of its XML replaced, for what openpyxl will not write."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return out.getvalue()


def book(*rows, merged=(), **other_sheets):
    """Rows are text, with bars between their cells."""
    sheets = other_sheets | {"Hoja 1": rows} if rows else other_sheets
    cells = {t: [[c or None for c in r.split("|")] for r in each] for t, each in sheets.items()}
    return workbook(cells, merged)
