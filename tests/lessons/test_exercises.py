"""The lessons' own questions accept the right answers, and the coding exercise can be done."""

import re

import numpy as np
import pytest
from scipy.spatial import distance

import tutor
from tests.lessons.course import NAMES, lesson


def which(options):
    """The one option whose claim is true."""
    [answer] = [option for option, true in options.items() if true]
    return answer


def by_measure(question):
    metrics = {
        "Euclidean": "euclidean",
        "Standardized Euclidean": "seuclidean",
        "Mahalanobis": "mahalanobis",
        "Manhattan": "cityblock",
        "Cosine": "cosine",
        "Pearson": "correlation",
    }
    return lambda *names: which({name: question(metrics[name]) for name in names})


def looking():
    scores = lesson("01")["safety"].frame[["MIS", "MEDS"]]
    nearest = np.sort(distance.cdist(scores, scores))[:, 1]
    return [
        "Sorting the customers into a few types",
        "Ordinal",
        "The department's telephone extension",
        scores.index[nearest.argmax()],
    ]


def distances():
    def weight(p):
        return distance.minkowski([0] * 4, [0, 0, 0, 9], p) / distance.minkowski(
            [0] * 4, [1] * 4, p
        )

    powers = {"Manhattan": 1, "Euclidean": 2, "Minkowski with p = 10": 10}
    return ["Yes" if 7 <= 2 + 3 else "No", min(powers, key=lambda name: weight(powers[name]))]


def scales():
    people = lesson("03")["people"].frame.to_numpy()
    unrelated = [(0, 0), (0, 6), (2, 0), (2, 6), (1, 3)]

    def changes(metric):
        return not np.allclose(*(distance.pdist(people * (x, 1), metric) for x in (1, 100)))

    def is_mahalanobis(metric):
        return np.allclose(*(distance.pdist(unrelated, m) for m in (metric, "mahalanobis")))

    return [
        (44 - 50) / 4,
        by_measure(changes)("Euclidean", "Standardized Euclidean", "Mahalanobis"),
        by_measure(is_mahalanobis)("Euclidean", "Manhattan", "Standardized Euclidean"),
    ]


def similarities():
    row = np.array([3.0, 9, 20, 8])

    def same_as(other):
        return by_measure(lambda metric: distance.pdist([row, other], metric)[0] < 1e-12)

    return [
        same_as(row * 5)("Euclidean", "Cosine", "Manhattan"),
        "Standardized Euclidean",
        same_as(row + 10)("Pearson", "Cosine", "Euclidean"),
        (1 - 0.6) / 2,
    ]


def five_objects():
    run = tutor.hierarchical([[0, 1, 4], [1, 0, 9], [4, 9, 0]], "complete")
    return [len(tutor.hierarchical(list(range(12))).heights), run.heights[-1]]


def dendrograms():
    def keeps_the_promise(linkage):
        points = np.array([0, 1, 3.5, 10])
        cut = tutor.hierarchical(points, linkage).cut(similarity=70).to_numpy()
        return all(np.ptp(points[cut == c]) <= 0.3 * np.ptp(points) for c in cut)

    return [
        tutor.hierarchical([0, 5, 20]).table("minitab")["Similarity level"][1],
        which({name: keeps_the_promise(name) for name in ("Single", "Average", "Complete")}),
        tutor.hierarchical([0, 2, 8]).profile(2).silhouettes.iloc[0],
    ]


def engine():
    return [
        "The min over the members' distances becomes max",
        "The nearest member of PQ is the nearest of P or the nearest of Q",
    ]


def printouts():
    run = lesson("10")["run"]
    *first, last = sorted(sum(run[5].merged, ()), key=int)
    return [
        f"{', '.join(first)} and {last}",
        run.cut(similarity=85).nunique(),
        "The cluster of 7 and 9 merges again at stage 5",
    ]


def case_study():
    counts = lesson("11")["ward"].crosstab(lesson("11")["best"].profile()).loc["middle, urban"]
    assert (counts.sum(), sorted(counts)[:3]) == (19, [1, 1, 1])
    return [
        counts.max(),
        "No",
        "States with high arrest rates include both more and less urban ones",
    ]


ANSWERS = {
    "01": looking,
    "02": distances,
    "03": scales,
    "04": similarities,
    "05": five_objects,
    "07": dendrograms,
    "09": engine,
    "10": printouts,
    "11": case_study,
}
ASKED = [(name, c) for name in NAMES for c in lesson(name).code if "tutor.question(" in c.source]


@pytest.mark.parametrize(("name", "cell"), ASKED, ids=[name for name, _ in ASKED])
def test_the_questions_accept_the_right_answers_and_hide_them(name, cell):
    questions = lesson(name).shown(cell)
    for answer in ANSWERS[name[:2]]():
        assert questions.answer(answer).correct, answer
    assert questions.finished
    assert cell.metadata.jupyter.source_hidden


def test_the_coding_exercise_fails_as_given_and_passes_with_the_printed_solutions():
    made = lesson("09")
    checks = [cell for cell in made.code if "check_function" in cell.source]
    assert [made.shown(cell).correct for cell in checks] == [False] * 3

    def marks(solutions):
        names = made.names.copy()
        exec(solutions, names)
        return [eval(cell.source.splitlines()[-1], names).correct for cell in checks]

    solutions = "\n".join(re.findall(r"```python\n(.*?)```", made.text, re.S))
    assert marks(solutions) == [True] * 3
    as_complete = solutions.replace("return min(", "return max(")
    assert marks(as_complete) == [False] * 3
    names = {}
    exec(as_complete, names)
    assert tutor.check_function(names["single_linkage"], "complete").correct
