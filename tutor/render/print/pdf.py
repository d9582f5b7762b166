"""Drawings as the pages of a PDF, written by ReportLab. Its y runs upwards."""

import io
import math
from collections.abc import Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, BinaryIO

from PIL import Image
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tutor.render.print.colours import CLEAR, INK
from tutor.render.print.fonts import font_file, is_plain, polygons
from tutor.render.print.marks import Box, Drawing, Mark, Paths, Pen, Pixels, Text

if TYPE_CHECKING:
    from tutor.render.print.joined_pdf import JoinedPdf

rl_config.useA85 = False  # It makes files larger, and takes a tenth of the time.


BATCH = 40
"""The most pages that wait in memory. Each batch has its own fonts, the size of ten pages."""


def _canvas(title: str, maker: str) -> Any:
    pdf = Canvas(io.BytesIO(), invariant=True, initialFontName=_font(False))
    pdf.setTitle(title)
    pdf.setCreator(maker)
    pdf.setAuthor("")
    pdf.setSubject("")
    return pdf


def _draw_page(pdf: Any, drawing: Drawing) -> None:
    width, height, marks, points = drawing
    pdf.setPageSize((width * points, height * points))
    pdf.transform(points, 0, 0, points, 0, height * points)
    pdf.setLineJoin(1)
    ink = None  # Most marks are texts in the colour of the last, which need not be set again.
    for mark in marks:
        if isinstance(mark, Text) and mark.text.strip() and is_plain(mark.text):
            if mark.colour != ink:
                ink = mark.colour
                _look(pdf, None, ink)
            pdf.drawText(_writing(pdf, mark))
        else:
            _draw(pdf, mark)
            ink = None
    pdf.showPage()


class PdfFile:
    """A PDF of any length. ReportLab holds all its pages until it saves, so it gets a batch."""

    def __init__(self, file: BinaryIO, title: str, maker: str) -> None:
        self._file = file
        self._new_batch = partial(_canvas, title, maker)
        self._batch = self._new_batch()
        self._joined: JoinedPdf | None = None

    def add(self, drawings: Iterable[Drawing]) -> None:
        """A page for each."""
        for drawing in drawings:
            if self._batch.getPageNumber() > BATCH:
                from tutor.render.print.joined_pdf import JoinedPdf

                self._joined = self._joined or JoinedPdf(self._file)
                self._joined.add(self._batch.getpdfdata())
                self._batch = self._new_batch()
            _draw_page(self._batch, drawing)

    def finish(self) -> None:
        if self._joined:
            self._joined.add(self._batch.getpdfdata())
            self._joined.finish()
        else:
            self._file.write(self._batch.getpdfdata())


def as_pdf(drawings: Iterable[Drawing], title: str, maker: str) -> bytes:
    pdf = _canvas(title, maker)
    for drawing in drawings:
        _draw_page(pdf, drawing)
    content: bytes = pdf.getpdfdata()
    return content


def _draw(pdf: Any, mark: Mark) -> None:
    match mark:
        case Text(text=text) if text.strip():
            _write_as_shapes(pdf, mark)
        case Box((left, top, width, height), fill, pen, radius):
            _look(pdf, pen, fill)
            if radius > 0.2:
                corner = min(radius, width / 2, height / 2)
                pdf.roundRect(left, -top - height, width, height, corner, bool(pen), True)
            else:  # Square corners take a tenth of the time.
                pdf.rect(left, -top - height, width, height, bool(pen), True)
        case Paths(within=(left, top, width, height)):
            pdf.saveState()
            edge = pdf.beginPath()
            edge.rect(left, -top - height, width, height)
            pdf.clipPath(edge, stroke=False)
            _draw(pdf, mark._replace(within=None))
            pdf.restoreState()
        case Paths(paths, pen, fill) if len(paths):
            _look(pdf, pen, fill or CLEAR)
            shape = pdf.beginPath()
            for path in paths:
                for i, (x, y) in enumerate(path):
                    if i == 0:
                        shape.moveTo(x, -y)
                    else:
                        shape.lineTo(x, -y)
                if fill:
                    shape.close()
            pdf.drawPath(shape, bool(pen), bool(fill), fillMode=1)  # Overlaps stay filled.
        case Pixels((left, top, width, height), rgba):
            _look(pdf, None, INK)
            picture = ImageReader(Image.fromarray(rgba))
            pdf.drawImage(picture, left, -top - height, width, height, mask="auto")


def _place(mark: Text) -> tuple[float, ...]:
    """The transform that turns a text, and takes it to where its baseline begins."""
    (x, y), turn, lead = mark.baseline, math.radians(mark.angle), mark.lead
    cos, sin = math.cos(turn), math.sin(turn)
    return cos, sin, -sin, cos, x - cos * lead, -y - sin * lead


def _writing(pdf: Any, mark: Text) -> Any:
    place = _place(mark)
    writing = pdf.beginText(*place[4:])
    if mark.angle:
        writing.setTextTransform(*place)
    writing.setFont(_font(mark.bold), mark.size)
    writing.textLine(mark.text if mark.align == "left" else f"{mark.text} ")  # Cells copy apart.
    return writing


def _write_as_shapes(pdf: Any, mark: Text) -> None:
    """ReportLab joins no letters, and has one font. So the shapes are matplotlib's, over unseen
    text that a reader can search for.
    """
    _look(pdf, None, CLEAR)
    pdf.addLiteral(f"/Span <</ActualText <feff{mark.text.encode('utf-16-be').hex()}>>> BDC")
    pdf.drawText(_writing(pdf, mark))
    pdf.addLiteral("EMC")
    pdf.saveState()
    pdf.transform(*_place(mark))
    pdf.scale(mark.size, -mark.size)
    _draw(pdf, Paths(polygons(mark.text, mark.bold), None, mark.colour))
    pdf.restoreState()


def _look(pdf: Any, pen: Pen | None, fill: str) -> None:
    pdf.setFillColor(_colour(fill))
    if pen:
        pdf.setStrokeColor(_colour(pen.colour))
        pdf.setLineWidth(pen.thickness)
        pdf.setLineCap(int(fill != CLEAR and not pen.dashes))
        pdf.setDash(list(pen.dashes))


@cache
def _colour(colour: str) -> Any:
    return HexColor(colour, hasAlpha=len(colour) > 7)


@cache
def _font(bold: bool) -> Any:
    name = "TutorBold" if bold else "Tutor"
    registerFont(TTFont(name, font_file(bold), asciiReadable=False))  # Only the letters used.
    return name
