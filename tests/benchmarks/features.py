"""Each feature as it is called from Python. To show something is to make a notebook's output."""

import io
from functools import partial

import peers
from cases import Case, measured, milliseconds
from IPython.core.formatters import DisplayFormatter
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.cluster import DBSCAN
from sklearn.mixture import GaussianMixture
from timing import Result

import tutor
from tutor import pictures


def show(result):
    forms, _ = DisplayFormatter().format(result)
    assert len(forms) > 1, "It is shown only as text."


def saving(name, **options):
    return lambda tree, folder: tree.save(folder / name, **options)


def saving_a_practice(name):
    return lambda problems, folder: tutor.practice(problems).save(folder / name)


def invent(kind):
    return lambda n, seed: [tutor.practice(kind, seed=100 * seed + i).html() for i in range(n)]


def reveal_all(problems):
    practice = tutor.practice(problems)
    while not practice.finished:
        practice.reveal()


TREE, SCATTER = "SciPy's dendrogram as a PNG", "a scatter plot as a PNG"
tree_png = peers.tree_as("png")
KINDS = ("hierarchical", "ward", "dendrogram", "divisive", "kmeans", "kmedoids", "dbscan")
KINDS += ("mixture", "distance", "silhouette", "agreement", "phylogeny")

# fmt: off
METHODS = [
    Case("Distances, {} objects", 200, lambda table: tutor.distances(table).matrix,
         "SciPy", lambda table: pdist(table)),
    Case("Mahalanobis distances, {} objects", 200,
         lambda table: tutor.distances(table, "mahalanobis").matrix,
         "SciPy", lambda table: pdist(table, "mahalanobis")),
    Case("Gower distances, {} objects", 200, lambda mixed: tutor.distances(mixed, "gower").matrix,
         "pandas and SciPy", peers.gower),
    Case("Record a tree and cut it, {} objects", 200,
         lambda table: tutor.hierarchical(table, "ward").cut(k=3),
         "SciPy", lambda table: fcluster(linkage(table, "ward"), 3, "maxclust")),
    Case("Record divisive clustering, {} objects", 150, lambda table: tutor.divisive(table)),
    Case("Record k-medoids, {} objects", 150, lambda table: tutor.kmedoids(table, 3)),
    Case("Record alternating k-medoids, {} objects", 150,
         lambda table: tutor.kmedoids(table, 3, update="alternate")),
    Case("Record k-medians, {} objects", 500,
         lambda table: tutor.kmeans(table, 3, measure="manhattan", centre="median")),
    Case("Record DBSCAN, {} objects", 200, lambda table: tutor.dbscan(table, 1, 5),
         "scikit-learn", lambda table: DBSCAN(1).fit(table)),
    Case("Record a mixture, {} objects", 200, lambda table: tutor.mixture(table, 3),
         "scikit-learn", lambda table: GaussianMixture(3, random_state=0).fit(table)),
]
PLAYERS = [
    Case("Show distances, {} objects", 10, lambda table: show(tutor.distances(table))),
    Case("Show single linkage, {} objects", 15, lambda table: show(tutor.hierarchical(table)),
         TREE, tree_png),
    Case("Show Ward's linkage, {} objects", 5,
         lambda table: show(tutor.hierarchical(table, "ward")), TREE, tree_png),
    Case("Show Ward's linkage, {} objects", 15,
         lambda table: show(tutor.hierarchical(table, "ward")), TREE, tree_png),
    Case("Show a Gower tree, {} objects", 15,
         lambda mixed: show(tutor.hierarchical(mixed, "average", "gower")), TREE, tree_png),
    Case("Show divisive clustering, {} objects", 15, lambda table: show(tutor.divisive(table)),
         TREE, tree_png),
    Case("Show k-means, {} objects", 15, lambda means: show(means), SCATTER, peers.scatter),
    Case("Show k-means, {} objects", 2000, lambda means: show(means), SCATTER, peers.scatter),
    Case("Show online k-means, {} objects", 100,
         lambda table: show(tutor.kmeans(table, 3, "first", "online")), SCATTER, peers.scatter),
    Case("Show k-medoids, {} objects", 15, lambda table: show(tutor.kmedoids(table, 3)),
         SCATTER, peers.scatter),
    Case("Show DBSCAN, {} objects", 30, lambda table: show(tutor.dbscan(table)),
         SCATTER, peers.scatter),
    Case("Show a mixture, {} objects", 30, lambda table: show(tutor.mixture(table, 2)),
         SCATTER, peers.scatter),
    Case("Solve a question and show it, {} objects", 6,
         lambda question: show(tutor.solve(question)), TREE, tree_png),
    Case("Explain a tree, {} objects", 10, lambda tree: str(tree.explain())),
    Case("A brief answer for a tree, {} objects", 10, lambda tree: str(tree.explain(brief=True))),
    Case("A brief answer for k-means, {} objects", 10,
         lambda means: str(means.explain(brief=True))),
    Case("SPSS's schedule, {} objects", 50, lambda tree: show(tree.table("spss"))),
    Case("Open the workbench, {} objects", 15, lambda table: tutor.explore(table)),
]
DRAWINGS = [
    Case("A dendrogram, {} objects", 30, lambda tree: show(tree.dendrogram(k=3)), TREE, tree_png),
    Case("An icicle plot, {} objects", 5, lambda tree: show(tree.icicle()), TREE, tree_png),
    Case("A heatmap, {} objects", 50, lambda tree: show(tree.heatmap(k=3)),
         "matplotlib's, with its tree", peers.clustermap),
    Case("A tanglegram, {} objects", 15,
         lambda table: show(tutor.compare(table, linkage=["single", "ward"]).tanglegram()),
         "two dendrograms", peers.two_trees),
    Case("A table's plot, {} objects", 150, lambda table: show(tutor.read(table).plot()),
         "matplotlib's plot of pairs", peers.pairs_plot),
    Case("A picture for teaching, {} objects", 3,
         lambda table: show(pictures.right_triangle(table.iloc[:, :2], "P1", "P2")),
         SCATTER, peers.scatter),
]
JUDGING = [
    Case("A profile with silhouettes, {} objects", 200,
         lambda table, clusters: tutor.profile(table, clusters).silhouettes,
         "pandas and scikit-learn", peers.profile),
    Case("Show a profile, {} objects", 200, lambda profile: show(profile), SCATTER, peers.scatter),
    Case("Stability, {} objects", 50, lambda tree: tree.profile(k=3).stability(),
         "SciPy on 50 samples", lambda table: peers.stability(table)),
    Case("Agreement, {} objects", 2000,
         lambda clusters, classes: tutor.agreement(clusters, classes).table(),
         "scikit-learn", peers.agreement),
    Case("Show agreement, {} objects", 200,
         lambda clusters, classes: show(tutor.agreement(clusters, classes))),
    Case("Cophenetic correlation, {} objects", 200, lambda tree: tree.cophenetic(),
         "SciPy", lambda table, merges: cophenet(merges, pdist(table))),
    Case("A tree's choose_k, {} objects", 150, lambda tree: tree.choose_k().table(),
         "scikit-learn, without the gap", peers.silhouettes_of_cuts),
    Case("k-medoids' choose_k, {} objects", 30,
         lambda table: tutor.kmedoids(table, 3).choose_k().table()),
    Case("A mixture's choose_k, {} objects", 200,
         lambda table: tutor.mixture(table, 2).choose_k().table(),
         "scikit-learn, without the gap", peers.bics),
    Case("Choose eps, {} objects", 200, lambda table: show(tutor.dbscan(table).choose_eps()),
         SCATTER, peers.scatter),
    Case("Compare two linkages, {} objects", 10,
         lambda table: show(tutor.compare(table, linkage=["single", "ward"])),
         "two dendrograms", peers.two_trees),
    Case("Compare a tree with k-means, {} objects", 50,
         lambda tree, means: show(tutor.compare(tree, means)),
         "scikit-learn and a scatter plot", peers.kmeans_and_tree),
    Case("why_different, with no match, {} objects", 10,
         lambda table, merges: tutor.why_different(table, merges[:, 2] + 0.5).message,
         "SciPy with 56 settings", peers.every_setting),
]
EXERCISES = [
    *(Case(f"Invent {{}} practices, {kind}", 1, invent(kind)) for kind in KINDS),
    Case("A practice's widget, {} problems", 1, lambda problems: tutor.practice(problems)),
    Case("Reveal every answer of a practice, {} problems", 1, reveal_all),
    Case("Check a function, {} objects", 3,
         lambda tree: tutor.check_function(lambda kp, kq: min(kp, kq), tree)),
    Case("Show {} mock exams", 1,
         lambda n, seed: [tutor.exam(100 * seed + i).html() for i in range(n)]),
]
FILES = [
    Case("Save a page, {} objects", 10, saving("a.html"), TREE, tree_png),
    Case("Save the working as PDF, {} objects", 5, saving("a.pdf"),
         "a dendrogram for each merge", peers.page_for_each_merge),
    Case("Save a brief PDF, {} objects", 5, saving("a.pdf", brief=True),
         "SciPy's dendrogram as a PDF", peers.tree_as("pdf")),
    Case("Save slides, {} objects", 3, saving("a.pdf", slides=True),
         "a dendrogram for each merge", peers.page_for_each_merge),
    Case("Save LaTeX, {} objects", 5, saving("a.tex")),
    Case("Save a step as PNG, {} objects", 10, saving("a.png", step=2), TREE, tree_png),
    Case("Save a step as SVG, {} objects", 10, saving("a.svg", step=2),
         "SciPy's dendrogram as an SVG", peers.tree_as("svg")),
    Case("Save a merge as GIF, {} objects", 10, saving("a.gif", steps=range(2))),
    Case("Newick text, {} objects", 100, lambda tree: tree.newick()),
    Case("Save clusters as CSV, {} objects", 2000,
         lambda means, folder: means.profile().save(folder / "a.csv"),
         "pandas", lambda table, clusters: table.assign(cluster=clusters).to_csv(io.BytesIO())),
    Case("Save clusters as a workbook, {} objects", 500,
         lambda means, folder: means.profile().save(folder / "a.xlsx"),
         "pandas", lambda table, clusters: table.assign(cluster=clusters).to_excel(io.BytesIO())),
    *(Case(f"Save a practice as {form}, {{}} problems", 1, saving_a_practice(f"a{form}"))
      for form in (".html", ".pdf", ".zip", ".xml")),
    Case("Save an exam as a page, {} questions", 1,
         lambda n, seed, folder: tutor.exam(seed, paper=[{"kind": "hierarchical"}] * n).save(
             folder / "a.html")),
]
# fmt: on
GROUPS = METHODS, PLAYERS, DRAWINGS, JUDGING, EXERCISES, FILES
methods, players, drawings, judging, exercises, files = (partial(measured, g) for g in GROUPS)


def mock_exam():
    """Its page holds eleven papers for new sittings, and eleven for those that students stored."""
    tasks = lambda folder: tutor.exam().save(folder / "a.html"), lambda: tutor.exam(1).html()
    times = (milliseconds(task, n=3, seed=0) for task in tasks)
    yield Result("Save the mock exam as a page", "showing one paper", *times, None)
