"""A practice as HTML that marks with no kernel and no network."""

from collections.abc import Sequence
from html import escape

from tutor.exercises.cards import Card
from tutor.exports.pages import document
from tutor.narration.text import plain
from tutor.player import assets
from tutor.player.packing import pack
from tutor.scene.practice.screens import deck


def still(cards: Sequence[Card], remedy: str) -> str:
    """The first question as plain text, for where the practice cannot run."""
    first = cards[0]
    shown = first.options.values() if first.form == "choice" else ()
    options = "".join(f"<li>{escape(option.text)}</li>" for option in shown)
    return (
        '<div class="ct-still mathjax_ignore tex2jax_ignore">'
        f"<p><b>{escape(first.title)}</b> {escape(plain(first.prompt))}</p>"
        f"{options and f'<ul>{options}</ul>'}<p>{escape(remedy)}</p></div>"
    )


def fragment(cards: Sequence[Card], alone: bool = False) -> str:
    """Its class is not the player's, so that each script starts only its own on a shared page."""
    remedy = "To answer, " + (
        "turn on JavaScript." if alone else "run the cell again or trust the notebook."
    )
    return (
        f'<div class="ct-practice-page{" ct-alone" * alone}">'
        f"<style>{assets.styles('practice.css')}</style>"
        f'<script type="text/plain">{pack(deck(cards))}</script>{still(cards, remedy)}</div>'
        f'<script>(()=>{{"use strict";\n{assets.script("practice_page.js")}\n}})()</script>'
    )


def page(cards: Sequence[Card]) -> str:
    return document(f"Practice: {cards[0].title}", fragment(cards, alone=True))
