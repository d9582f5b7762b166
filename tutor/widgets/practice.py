"""A practice as a widget, marked by Python."""

import json
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from tutor.errors import TutorError
from tutor.exercises.cards import Card
from tutor.exercises.progress import ATTEMPTS
from tutor.exercises.session import Session
from tutor.player import assets
from tutor.scene.practice.screens import standing


class PracticeWidget(anywidget.AnyWidget):
    """The browser sends moves, and is sent only what it may show."""

    _esm = assets.script("practice_widget.js")
    _css = assets.styles("practice.css")

    standing = traitlets.Unicode().tag(sync=True)

    def __init__(self, cards: list[Card], another: Callable[[], list[Card]] | None = None) -> None:
        """`another` invents the next problem each time that it is called."""
        self._cards, self._another, self._moves = cards, another, 0
        self._session = Session(cards, ATTEMPTS.append)
        super().__init__(standing=self._written())
        self.on_msg(self._received)

    def __repr__(self) -> str:
        return f"<Practice: {self._session.card.title}>"

    def _written(self) -> str:
        """With a count of the moves, so that even a repeated answer is seen to be answered."""
        extra = {"another": self._another is not None, "moves": self._moves}
        return json.dumps(standing(self._session) | extra, allow_nan=False)

    def _make(self, move: str, given: str = "") -> None:
        session = self._session
        if move == "answer":
            session.answer(given)
        elif move == "another" and self._another:
            self._cards = self._another()
            self._session = Session(self._cards, ATTEMPTS.append)
        elif move in ("hint", "reveal", "next", "restart"):
            getattr(session, move)()
        self._moves += 1
        self.standing = self._written()

    def _received(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        try:
            if message["place"] == self._session.place:  # Else it is for a question now gone.
                self._make(message["move"], message["given"])
        except Exception as error:  # Left alone, it would vanish into a log.
            told = str(error) if isinstance(error, TutorError) else f"The tutor failed: {error!r}."
            self._moves += 1
            extra = {"error": told, "moves": self._moves}
            self.standing = json.dumps(json.loads(self.standing) | extra)
