"""Runs side by side on one timeline."""

from collections.abc import Sequence

import numpy as np

from tutor.engine.arrays import Ints
from tutor.model.means import Means
from tutor.model.tree import Tree
from tutor.narration import partings
from tutor.narration.text import capital, count, mark
from tutor.scene.merges import TreeStory
from tutor.scene.parts import Cell, Frame, Grid, Panel, Row, grid, words
from tutor.scene.rounds import MeansStory
from tutor.scene.story import Notes, Story

MOST_CROSSED = 6


class ComparisonStory(Story):
    def __init__(self, runs: Sequence[Tree] | Sequence[Means], titles: Sequence[str]) -> None:
        self.titles = [capital(title) for title in titles]
        trees = [run for run in runs if isinstance(run, Tree)]
        tallest = max((max(tree.record.height) for tree in trees), default=None)
        one_scale = all(tree.space is trees[0].space for tree in trees)
        merges = [TreeStory(tree, tallest if one_scale else None) for tree in trees]
        rounds = [MeansStory(run) for run in runs if isinstance(run, Means)]
        self.lanes: list[TreeStory | MeansStory] = [*merges, *rounds]
        if merges:
            self.parting = partings.merge_parting([lane.words for lane in merges], titles)
            lane_layout = self._tree_layout(merges)
        else:
            self.parting = partings.round_parting([lane.words for lane in rounds], titles)
            lane_layout = [
                Row(19, {"map": 1}),
                Row(1.8 * len(runs) + 2, {"words": 1}),
            ]

        self.title, self.steps = "Comparison", max(lane.steps for lane in self.lanes)
        summaries = [lane.summary for lane in self.lanes]
        self.summary = summaries[0] if len(set(summaries)) == 1 else self._common_summary(runs[0])
        if len({tuple(lane.beats) for lane in self.lanes}) == 1:
            self.beats, self.algorithm = self.lanes[0].beats, self.lanes[0].algorithm
        self.notes = {"": Notes()} | {str(i): lane.notes[""] for i, lane in enumerate(self.lanes)}
        for lane in self.lanes:
            lane.layout = lane_layout
            lane.brief = len(runs) > 2 or "matrix" not in lane.slots
        self.layout = [
            Row(row.height, {f"{i}.{s}": w for i in range(len(runs)) for s, w in row.slots.items()})
            for row in [Row(1.9, {"name": 1}), *lane_layout]
        ]
        self.layout.append(
            Row(max(9.5, 3.5 + 2.2 * len(runs)) + 3 * bool(rounds), {"words": 1.6, "cross": 1})
        )

    @staticmethod
    def _common_summary(run: Tree | Means) -> str:
        return run.space.source.summary if isinstance(run, Tree) else run.variables.table.summary

    @staticmethod
    def _tree_layout(lanes: Sequence[TreeStory]) -> list[Row]:
        """As much of each run as its share of the width can hold."""
        room = 84 / len(lanes)
        wide, tall = (max(sizes) for sizes in zip(*(lane.matrix_size for lane in lanes)))
        text = Row(8.5, {"words": 1})
        plots = {"tree": 1.15, "map": 1.0} if all(lane.scatter for lane in lanes) else {"tree": 1.0}
        if len(plots) == 1 and 2 * wide <= room:
            return [Row(14, {"matrix": 1, "tree": 1}), text]
        if wide <= room and lanes[0].matrices.fits(0) and tall < 17:
            beside = plots if len(lanes) == 2 else {"tree": 1.0}
            return [Row(tall + 2, {"matrix": 1}), Row(13, beside), text]
        return [
            *(Row(14 if len(plots) > 1 else 18, {slot: 1}) for slot in reversed(plots)),
            Row(5, {"words": 1}),
        ]

    def beat_count(self, step: int) -> int:
        return self.lanes[0].beat_count(step)

    def playable(self, around: int | None = None) -> Sequence[int]:
        return max(self.lanes, key=lambda lane: lane.steps).playable(around)

    def frame(self, step: int, beat: int) -> Frame:
        frames = [lane.frame(min(step, lane.steps - 1), beat) for lane in self.lanes]
        frame = next(f for f in frames if f["step"] == step).copy()
        going = [f for f in frames if f["step"] == step]
        if len({f["label"] for f in going}) > 1:
            frame["label"] = f"Step {step}"
        frame["lit"] = [i for i in frame["lit"] if all(i in f["lit"] for f in going)]
        panels: dict[str, Panel] = {}
        for i, (own, title) in enumerate(zip(frames, self.titles)):
            if own["label"] != frame["label"] or own["step"] < step:
                title += f" · {own['label'] if own['step'] == step else 'finished'}"
            panels[f"{i}.name"] = words([], title=title)
            panels |= {f"{i}.{slot}": panel for slot, panel in own["panels"].items()}
        panels["words"] = words(self._verdict(step))
        if cross := self._cross(
            step if beat or isinstance(self.lanes[0], MeansStory) else max(step - 1, 0)
        ):
            panels["cross"] = cross
        frame["panels"] = panels
        frame["questions"] = [question for question in frame["questions"] if not question.key]
        frame.pop("choices", None)
        return frame

    def explain(self, step: int) -> list[str]:
        lines = []
        for lane, title in zip(self.lanes, self.titles):
            if step < lane.steps:
                label, *rest = lane.explain(step)
                lines += [f"{mark(title, 'b')}. {label}", *rest]
        return lines + (self.parting.lines if step in (self.parting.step, self.steps - 1) else [])

    def _verdict(self, step: int) -> list[str]:
        parted = self.parting.step
        if step == self.steps - 1 or (parted is not None and step >= parted):
            return self.parting.lines
        if step == 0:
            return [
                f"Side by side: {' against '.join(mark(title, 'b') for title in self.titles)}. "
                "Step on to see whether they part."
            ]
        return ["So far the runs group the objects alike."]

    def _labels(self, lane: TreeStory | MeansStory, step: int) -> tuple[Ints, list[str]] | None:
        """Each object's cluster at this step, and the clusters' names, if they are few."""
        if isinstance(lane, MeansStory):
            labels = lane.run.states[min(step, lane.steps - 1)].labels
            few = labels is not None and lane.run.k <= MOST_CROSSED
            return (
                (labels, [f"no. {c + 1}" for c in range(lane.run.k)])
                if few and labels is not None
                else None
            )
        if not 1 < lane.steps - step <= MOST_CROSSED - 2 or step == 0:
            return None
        clusters = lane.matrices.clusters(step)
        return lane.record.labels(clusters), [lane.words.name(c) for c in clusters]

    def _cross(self, step: int) -> Grid | None:
        """The first run's clusters against those of the first run that differs from it."""
        found = [self._labels(lane, step) for lane in self.lanes]
        sides = [side for side in found if side]
        if len(sides) < len(found) or step < (self.parting.step or 0):
            return None
        groups = [partings.grouping(labels) for labels, _ in sides]
        other = next((i for i, g in enumerate(groups) if (g != groups[0]).any()), 1)
        (down, row_names), (across, column_names) = sides[0], sides[other]
        names = self.lanes[0].words.names

        def cell(a: int, b: int) -> Cell:
            shared = np.flatnonzero((down == a) & (across == b)).tolist()
            text = (
                "They share "
                f"{count(len(shared), 'object')}{': ' * bool(shared)}{names.roll(shared)}."
            )
            note = self.notes[""].add(f"{step}:{a}:{b}", lambda: [text])
            return Cell(str(len(shared)), "tint" if shared else "quiet", note)

        rows = [
            [Cell(name, "head"), *(cell(a, b) for b in range(len(column_names)))]
            for a, name in enumerate(row_names)
        ]
        title = f"Objects shared: {self.titles[0]} ↓, {self.titles[other]} →"
        return grid(title, [Cell(""), *(Cell(name, "head") for name in column_names)], rows)
