"""The summary of a student's practice so far."""

from typing import TYPE_CHECKING

import pandas as pd

from tutor.api.explanation import Explanation, as_html, frame_html
from tutor.api.practices import practice
from tutor.exercises import progress as record
from tutor.exercises.cards import MISTAKES, SKILLS

if TYPE_CHECKING:
    from tutor.api.practice_widget import Practice


class Progress:
    """Every question answered in a practice since Python started. Nothing is kept on disk."""

    @property
    def skills(self) -> pd.DataFrame:
        """For each skill tried, the questions, and those right first time without hints."""
        rows = {
            skill: (SKILLS[skill], len(own), sum(attempt.unaided for attempt in own))
            for skill in SKILLS
            if (own := record.of_skill(record.ATTEMPTS, skill))
        }
        columns = ["skill", "questions", "right first time"]
        return pd.DataFrame(list(rows.values()), list(rows), columns)

    @property
    def mistakes(self) -> pd.DataFrame:
        """Each named mistake, the commonest first, with the questions in which it was made."""
        counts = dict(record.mistakes(record.ATTEMPTS).most_common())
        rows = [(MISTAKES[name], times) for name, times in counts.items()]
        return pd.DataFrame(rows, list(counts), ["mistake", "questions"])

    @property
    def weakest(self) -> str:
        return record.weakest(record.ATTEMPTS)

    def next(self) -> "Practice":
        """A new problem, aimed at the weakest skill."""
        kind, options = record.aimed(record.ATTEMPTS)
        return practice(kind, seed=1000 + len(record.ATTEMPTS), **options)

    def clear(self) -> None:
        record.ATTEMPTS.clear()

    def _advice(self) -> str:
        opening = "Next, practise" if record.ATTEMPTS else "Nothing is answered yet. Start with"
        return f"{opening} {SKILLS[self.weakest]}: tutor.progress().next() gives a problem on it."

    def _tables(self) -> list[pd.DataFrame]:
        tables = (t.set_index(t.columns[0]) for t in (self.skills, self.mistakes) if len(t))
        return [t.rename_axis(index=None, columns=str(t.index.name)) for t in tables]

    def __repr__(self) -> str:
        return "\n\n".join([*(table.to_string() for table in self._tables()), self._advice()])

    def _repr_html_(self) -> str:
        return as_html(*map(frame_html, self._tables()), Explanation(self._advice())._repr_html_())


def progress() -> Progress:
    """How your practice has gone, by skill and by mistake, and what to try next."""
    return Progress()
