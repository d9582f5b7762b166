"""The frames of a hierarchical run."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from tutor import limits
from tutor.engine.hierarchy import Hierarchy
from tutor.judging.player.brief_tree import cut_lines, tree_and_cut
from tutor.judging.player.finished_tree import FinishedTree
from tutor.methods.agglomerative.player import brief, slides
from tutor.methods.agglomerative.player.centroids import CentroidWorking, has_centroids
from tutor.methods.agglomerative.player.matrices import Matrices, panels_kept
from tutor.methods.agglomerative.player.scatter import (
    ClusterScatter,
    PairPicture,
    objects_plot,
    without_crosses,
)
from tutor.methods.agglomerative.player.words import ALGORITHM, BEATS, LEAST_RISE, HierarchicalWords
from tutor.methods.agglomerative.recording import (
    HierarchicalRecording,
    as_choices,
    record_hierarchy,
)
from tutor.scene.blocks import Block
from tutor.scene.brief import laid_out
from tutor.scene.dendrogram import Dendrogram, leaf_roles_in
from tutor.scene.parts import Choice, Cuts, Frame, Panel, Row, Slide, Ties, View, words
from tutor.scene.story import Clusters, Cut, Notes, Story, clear_caches, offer
from tutor.scene.tables import MOST_NUMBERS, data_grid, entry_key, window
from tutor.text.calculations import Calculation, Line

LAST_MERGES = 11
WIDEST_PAIRED = 18.5
WIDEST_BESIDE_PLOTS = 36
WIDEST_IN_A_LANE = 23
"""In ems: the widest matrix that has room for another beside it; for two plots; for another run."""


class HierarchicalStory(Story):
    beats, algorithm = BEATS, ALGORITHM

    def __init__(
        self,
        recording: HierarchicalRecording,
        tallest: float | None = None,
        alone: bool = True,
        lane: int = 0,
    ) -> None:
        """In a comparison or on a sheet a run is not `alone`, and shows no centroid tables."""
        self.recording = recording
        self.hierarchy = recording.hierarchy
        self.words = HierarchicalWords(recording, lane)
        self.alone = alone
        self.title, self.summary = self.words.title, self.words.measure.summary
        self.steps = len(recording)
        self.names, self.notes = self.words.names, {"": Notes()}
        self.map = objects_plot(self.words)
        measured = self.map.measured if self.map else None
        self.matrices = Matrices(self.words, self.notes[""], measured)
        self.centroid_working = (
            CentroidWorking(self.words, self.notes[""])
            if alone and has_centroids(recording)
            else None
        )
        working = (self.centroid_working or self.words).height_working
        self.dendrogram = Dendrogram(self.words, self.notes[""], tallest, working=working)
        plot = self.map.plot if isinstance(self.map, ClusterScatter) else None
        self.finished = FinishedTree(self.dendrogram, recording.space, plot)
        if self.centroid_working:
            self.views = ("Centroids", "Update formula")
            self.beats = (BEATS[0], "Merge P and Q", "Update the table")
        if self.centroid_working and self.centroid_working.by_sse:
            # The closest centroids need not be the ones to merge.
            self.beats = ("Find the least rise", *self.beats[1:])
            self.algorithm = (ALGORITHM[0], LEAST_RISE, *ALGORITHM[2:])
        self._plots = lru_cache(panels_kept(self.steps))(self._plots_at)

    @cached_property
    def is_paired(self) -> bool:
        return not self.map and self.matrix_size[0] <= WIDEST_PAIRED and self.steps <= MOST_NUMBERS

    @cached_property
    def matrix_size(self) -> tuple[float, float]:
        """The room that the largest matrix of numbers needs."""
        steps = [
            step
            for step in range(max(self.steps - MOST_NUMBERS, 0), self.steps)
            if self.matrices.fits(step)
        ]
        sizes = [self.matrices.unmarked(step)["size"] for step in steps]
        return max(wide for wide, _ in sizes), sizes[0][1]

    @cached_property
    def layout(self) -> list[Row]:  # type: ignore[override]
        """Made on request: a comparison gives its runs a layout of its own."""
        wide, tall = self.matrix_size
        text_row = Row(9, {"words": 1})
        plots = {"tree": 20.0, "map": 16.0} if self.map else {"tree": 20.0}
        height = min(max(tall * 1.15 + 4, 16), 25)
        if self.steps > MOST_NUMBERS:
            return [Row(18, {"before": 1.2, "after": 1}), Row(16, plots | {"tree": 44}), text_row]
        if self.centroid_working:
            return [
                Row(max(height, 19), {"before": max(wide, 20), "after": 28}),
                Row(14, plots),
                text_row,
            ]
        if self.is_paired:
            return [Row(height, {"before": 1, "after": 1, "tree": 1.15}), text_row]
        if wide <= WIDEST_BESIDE_PLOTS:
            return [Row(height, {"before": max(wide, 18), **plots}), text_row]
        return [Row(height, {"before": 1}), Row(15, plots), text_row]

    def beat_count(self, step: int) -> int:
        return 3 if step else 1

    def playable(self, around: int | None = None) -> Sequence[int]:
        if self.steps <= limits.PLAYER_OBJECTS:
            return range(self.steps)
        near_end = around is None or around >= self.steps - LAST_MERGES
        return window(self.steps, LAST_MERGES, None) if near_end else [around or 0]

    def notice(self, steps: Sequence[int]) -> str:
        if len(steps) == self.steps:
            return ""
        what = f"the last {len(steps)} merges and the final dendrogram"
        return (
            f"With more than {limits.PLAYER_OBJECTS} objects "
            f"the player shows {what if len(steps) > 1 else f'step {steps[0]:,} only'}. "
            "In Python, run[step] and run.figure(step) show any step."
        )

    def label(self, step: int) -> str:
        return self.words.label(step)

    def brief(self, cut: Cut | None = None) -> Iterator[Block]:
        yield from laid_out(brief.decisions(self.words, self.matrices))
        yield from tree_and_cut(self.recording, self.finished, cut)

    def answer(self, cut: Cut | None = None) -> list[Line]:
        return [*brief.merges(self.words), *cut_lines(self.recording, self.finished, cut)]

    def explain(self, step: int) -> list[Line]:
        by_centroids = self.centroid_working.explain(step) if self.centroid_working else None
        return self.words.explain(step, by_centroids)

    def clusters(self, step: int, beat: int) -> Clusters | None:
        merges = step if beat else step - 1
        if merges < 1 or not 1 < self.steps - merges <= 4:
            return None
        clusters = self.matrices.clusters(merges)
        return Clusters(self.hierarchy.assignment(clusters), list(map(self.words.name, clusters)))

    def cuts(self) -> Cuts:
        return self.finished.cuts()

    def prepare(self, steps: Sequence[int]) -> None:
        if self.steps > limits.PLAYER_OBJECTS:
            return
        merges = [step for step in steps if 0 < step < self.steps - 1]
        self.matrices.prepare(merges)
        if self.centroid_working:
            self.centroid_working.prepare(merges)
        for step in merges:
            for k in self.matrices.in_new_row(step):
                self.words.new_entry(self.hierarchy.made(step), k)
        for step in merges:
            self._plots(step - 1)
            self._plots(step - 1, step)
            self._plots(step, step)

    def forget(self) -> None:
        self.notes[""].clear()
        self.words.workings.clear()
        parts = self.words, self.matrices, self.dendrogram, self.finished, self.centroid_working
        for part in filter(None, (self, *parts)):
            clear_caches(part)

    # Frames

    def frame(self, step: int, beat: int) -> Frame:
        frame = Frame(
            step=step, beat=beat, label=self.label(step), lit=[], line=0, panels={}, slides=[]
        )
        if step:
            frame.update({"lit": [beat], "line": beat + 1})
        if step and beat == 0:
            offer(frame, self.choices(step))
        if self.alone and (step, beat) == (self.steps - 1, 2):
            ending = "The dendrogram is finished. It shows who merged, and at what level."
            frame["panels"] = self.finished.uncut(self.words.update(step))
            frame["layout"] = self.finished.layout
            frame.update({"lit": [], "line": 4, "slides": [Slide(ending, {"tree": 1})]})
            return frame
        view = self._by_matrix(step, beat)
        if self.centroid_working:
            frame["other"], view = view, self._by_centroids(self.centroid_working, step, beat)
        frame["panels"], frame["slides"] = view["panels"], view["slides"]
        return frame

    def _plots_at(self, merges: int, marked: int | None = None) -> dict[str, Panel]:
        """After this many merges, with the clusters of merge `marked` in their colours."""
        roles = {}
        newest = None
        pair = None
        if marked:
            p, q = self.hierarchy.merged(marked)
            roles = {p: "p", q: "q"}
            if marked == merges:
                newest = self.hierarchy.made(marked)
                roles[newest] = "n"
            else:
                pair = p, q
        tree = self.dendrogram.plot(merges, roles, newest)
        panels: dict[str, Panel] = {"tree": tree}
        if isinstance(self.map, PairPicture) and "map" in self.slots:
            latest = marked or merges
            panels["map"] = self.map.plot(self.hierarchy.merged(latest) if latest else (0, 1))
        elif isinstance(self.map, ClusterScatter) and "map" in self.slots:
            dots = leaf_roles_in(tree)
            panels["map"] = self.map.plot(self.matrices.clusters(merges), roles, dots, pair)
        return panels

    def _tables(self, step: int, beat: int | None) -> dict[str, Panel]:
        """The table for each slot; "hall" is Present's. With no `beat`, no cell is marked."""
        matrices, slots = self.matrices, self.slots
        if "matrix" in slots:
            matrix = matrices.side_by_side(step, beat)["after" if beat == 2 else "before"]
            lane_tables: dict[str, Panel] = {"matrix": matrix}
            if beat == 2 and self.matrix_size[0] <= WIDEST_IN_A_LANE and matrices.fits(step - 1):
                lane_tables["hall"] = matrices.with_new_row(step, beat)
            return lane_tables
        if "before" not in slots:
            return {}
        if self.is_paired:
            return {**matrices.side_by_side(step, beat), "hall": matrices.with_new_row(step, beat)}
        whole = (
            matrices.with_new_row(step, beat)
            if matrices.fits(step - 1)
            else matrices.heat_before(step, beat)
        )
        tables: dict[str, Panel] = {"before": whole}
        if "after" in slots or not matrices.fits_a_hall(step):
            tables["after"] = (
                matrices.new_row(step, beat) if beat else matrices.closest_pairs(step, beat == 0)
            )
        return tables

    def _hall(self, step: int, beat: int, tables: dict[str, Panel]) -> dict[str, float]:
        """What Present shows: the table that decides, and beside it a plot, if there is room."""
        if "before" not in self.slots:
            if "hall" in tables:
                return {"hall": 1}
            small = "matrix" in tables and self.matrix_size[0] <= WIDEST_IN_A_LANE
            return {"matrix" if small else "tree": 1}
        if "hall" in tables:
            table = "hall"
        elif self.matrices.fits_a_hall(step):
            table = "before"
        else:
            table = "after"
        return {table: 1.7, "map" if beat == 0 and self.map else "tree": 1}

    def _by_matrix(self, step: int, beat: int) -> View:
        if step == 0:
            return self._start()
        narration, tables = self.words, self._tables(step, beat)
        hall = self._hall(step, beat, tables)
        calculations: Sequence[tuple[str, Calculation]] = []
        shown: Sequence[Slide]
        if beat == 0:
            unmarked = self._tables(step, None) | self._plots(step - 1)
            lines = narration.find(step)
            shown = list(slides.finding(narration, step, hall, unmarked))
        elif beat == 1:
            calculations = [("", rise) for rise in narration.sse_rise(step)]
            lines, shown = narration.join(step), list(slides.joining(narration, step, hall))
        else:
            new, others = self.hierarchy.made(step), self.matrices.in_new_row(step)
            calculations = new_row = [
                (entry_key(new, k), narration.new_entry(new, k)) for k in others
            ]
            # A lane's matrix has lost the rows of P and Q, which the questions need.
            asking = {"matrix": tables["hall"]} if {"matrix", "hall"} <= set(tables) else {}
            lines, shown = narration.update(step), slides.updating(narration, new_row, hall, asking)
            if "matrix" in tables:
                lines = [*lines, *narration.key_to(self.hierarchy.merged(step))]
            # The table of the new row alone lacks d(P, Q), which a formula for centres needs.
            lacks_a_term = "after" in hall and narration.linkage.looks_at == "centres"
            if "matrix" in hall or lacks_a_term or narration.linkage.needs_first_matrix:
                shown = [slide for slide in shown if not slide.is_question]
            if not new_row or list(hall) == ["tree"]:
                shown = [Slide(narration.headline(step, beat), hall)]
        if list(hall) == ["tree"] and narration.key(step, beat):
            shown = [Slide(narration.beside_tree(step, beat), hall)]
        if beat and "after" in tables and not self.is_paired:
            lines = [*lines, *self.matrices.legend(step)]
        if self.is_terse:
            lines = [narration.headline(step, beat)]
            if "matrix" not in self.slots:
                lines, calculations = [*lines, *narration.key(step, beat)], []
        panels = (
            tables
            | self._plots(step if beat else step - 1, step)
            | {"words": words(lines, calculations)}
        )
        return View(panels=panels, slides=shown)

    def _start(self) -> View:
        matrix, variables = self.matrices.first(), self.recording.space.measured
        lines = [self.words.headline(0, 0)] if self.is_terse else self.words.start()
        panels = {"matrix" if "matrix" in self.slots else "before": matrix, **self._plots(0)}
        panels["words"] = words(lines)
        if "before" not in self.slots:
            hall = self._hall(1, 1, panels)
            return View(panels=panels, slides=[Slide(self.words.headline(0, 0), hall)])
        hall = {"before": 1.7, "map" if self.map else "tree": 1}
        if self.matrices.fits(0) and not self.matrices.fits_a_hall(1):
            panels["hall"] = self.matrices.heat_before(1, None)
            hall = {"hall": 1.7, "map" if self.map else "tree": 1}
        with_data = None
        if variables:  # The tree has nothing to show yet, so where room is short it gives way.
            slot = "after" if "after" in self.slots else "tree"
            panels[slot] = data_grid(variables, self.names.short, self.notes[""])
            with_data = {slot: 1, next(iter(hall)): 1.7}
        return View(panels=panels, slides=list(slides.opening(self.words, hall, with_data)))

    def _by_centroids(self, working: CentroidWorking, step: int, beat: int) -> View:
        if step == 0:
            panels = {
                "before": working.table(0),
                **self._plots(0),
                "words": words(working.start()),
            }
            return View(panels=panels, slides=list(slides.by_centroids(working, 0, 0, {})))
        (p, q), new = self.hierarchy.merged(step), self.hierarchy.made(step)
        if beat < 2:
            centroids = working.table(step - 1, (p, "p"), (q, "q"))
        else:
            centroids = working.table(step, (new, "n"))
        unmarked: dict[str, Panel] = {}
        if beat == 0:
            text = words(working.find(step), [(working.deciding_key(p, q), working.deciding(p, q))])
            unmarked = {
                "before": working.table(step - 1),
                "after": working.merges(step, judged=False),
            }
            unmarked |= self._plots(step - 1)
        elif beat == 1:
            text = words(working.join(step), [("", height) for height in working.height(step)])
        else:
            text = words([working.new_centroid(step)], working.coordinates(step))
        plots = self._plots(step if beat else step - 1, step)
        if beat and "map" in plots:  # The new centroid is marked once it has been worked out.
            unmarked = {"map": without_crosses(plots["map"])}
            plots = plots | unmarked if beat == 1 else plots
        panels = {"before": centroids, "after": working.merges(step), **plots, "words": text}
        return View(panels=panels, slides=list(slides.by_centroids(working, step, beat, unmarked)))

    # Ties

    def choices(self, step: int) -> Iterator[Choice]:
        """Other tied pairs; first those that take P or Q away, since they change the tree."""
        if not self.words.ties(step)[0]:
            return
        labels = self.recording.labels
        first = self.hierarchy.first
        merged = set(self.hierarchy.merged(step))
        earlier = {
            s: [labels[i] for i in rows] for s, rows in self.recording.choices.items() if s < step
        }
        for pair in sorted(self.words.ties(step)[1], key=merged.isdisjoint):
            ties = {**earlier, step: [labels[first[c]] for c in pair]}
            yield Choice(text=f"Merge {self.words.pair_as_in_tables(*pair)} instead", ties=ties)

    @property
    def outcome(self) -> object:
        return _end(self.hierarchy)[0]

    @property
    def result(self) -> object:
        return _end(self.hierarchy)[1]

    def _recorded(self, ties: Ties) -> HierarchicalRecording:
        choices = as_choices(self.recording.labels, ties)
        return record_hierarchy(self.recording.space, self.recording.linkage, choices)

    def branch(self, ties: Ties) -> "HierarchicalStory":
        return HierarchicalStory(self._recorded(ties))

    def end_of(self, ties: Ties) -> tuple[object, object]:
        return _end(self._recorded(ties).hierarchy)


def _end(hierarchy: Hierarchy) -> tuple[object, object]:
    """The merges in order, and the clusters that they make."""
    clusters = {frozenset(hierarchy.members(cluster)) for cluster in hierarchy.parts}
    return tuple(hierarchy.parts.values()), clusters
