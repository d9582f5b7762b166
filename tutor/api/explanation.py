"""Words and sums, as a string that a notebook shows as paragraphs."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from tutor.narration.numbers import number
from tutor.narration.text import plain


def as_html(*parts: str) -> str:
    """Keeps MathJax from taking a label such as $x_1$ for a formula."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(parts)}</div>'


def frame_html(frame: pd.DataFrame, exact: bool = False) -> str:
    def evenly(value: float) -> str:
        """No number stands out from its column for happening to end after four decimals."""
        return number(round(value, 2) if abs(value) >= 1 else float(f"{value:.3g}"))

    return frame.to_html(
        max_rows=40, max_cols=20, float_format=number if exact else evenly, na_rep="", border=0
    )


class Explanation(str):
    """Sentences end in a full stop; sums do not, and are indented."""

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Explanation":
        return cls(
            "\n".join(x if x.endswith(".") or not x else f"  {x}" for x in map(plain, lines))
        )

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return as_html(
            *(
                '<p style="margin:0.3em 0 0.3em '
                f'{2 * line.startswith(" ")}em">{escape(line) or "&nbsp;"}</p>'
                for line in self.splitlines()
            )
        )
