"""Short, unambiguous names for objects and clusters."""

from collections import Counter
from collections.abc import Sequence

from tutor.narration.text import listed

LONGEST_LABEL = 16
LONGEST_NAME = 20


def shortened(labels: Sequence[str], longest: int = LONGEST_LABEL) -> list[str]:
    """Long labels lose their end; or their middle, or nothing, where two would then be alike."""
    full = [" ".join(label.split()) for label in labels]
    half = longest // 2
    ends = [x if len(x) <= longest else x[: longest - 1].rstrip() + "…" for x in full]
    middles = [x if len(x) <= longest else f"{x[: half - 1]}…{x[-half:]}" for x in full]
    end_count, middle_count = Counter(ends), Counter(middles)
    return [
        end if end_count[end] == 1 else middle if middle_count[middle] == 1 else label
        for label, end, middle in zip(labels, ends, middles)
    ]


class Names:
    def __init__(self, labels: Sequence[str]) -> None:
        self.full = labels
        self.short = shortened(labels)
        self.comma = "; " if any("," in label for label in labels) else ", "
        self._joint = "" if all(len(label) == 1 for label in labels) else self.comma

    def cluster(self, members: Sequence[int]) -> str:
        """(35) where all labels are one character, else (Rome, Naples) or (Rome & 3 more)."""
        if len(members) == 1:
            return self.short[members[0]]
        name = self._joint.join(self.short[i] for i in members[:LONGEST_NAME])
        brief = f"{self.short[members[0]]} & {len(members) - 1} more"
        limit = 12 if not self._joint else LONGEST_NAME if len(members) > 2 else 2 * LONGEST_LABEL
        return f"({name if len(name) <= max(limit, len(brief)) else brief})"

    def in_full(self, members: Sequence[int]) -> str:
        """The same, never shortened."""
        name = self._joint.join(self.full[i] for i in members)
        return name if len(members) == 1 else f"({name})"

    def roll(self, members: Sequence[int], most: int = 40) -> str:
        """The members in full, as words."""
        return listed((self.full[i] for i in members), most, self.comma)

    def brief(self, members: Sequence[int], room: int = 34) -> str:
        """As many members as fit on one short line."""
        for most in range(min(len(members), 15), 1, -1):
            text = listed((self.short[i] for i in members), most, self.comma)
            if len(text) <= room:
                return text
        return listed((self.short[i] for i in members), 2)
