"""The methods that learn a vector for each concept of one vocabulary."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from scholarmap.analytics.skipgram import SkipGram
from scholarmap.analytics.word2vec import train_with_gensim
from scholarmap.api.backend import Backend
from scholarmap.api.cluster_naming import name_concept_clusters
from scholarmap.api.concept_disciplines import read_hierarchy
from scholarmap.api.methods import FEWEST_ITEMS, Method, Request, Trained
from scholarmap.home import spaces
from scholarmap.model.careers import Careers
from scholarmap.model.errors import NotEnoughDataError, UsageError
from scholarmap.model.space import Vectors
from scholarmap.store import careers as stored
from scholarmap.store.schemes import read_tags, scheme_coverage

Learner = Callable[[Backend, Careers, int, int], Vectors]

DEFAULT_MIN_PAPERS, PAPER_MIN_PAPERS = 2, 50
_PAPER = SkipGram(dimensions=24, window=5, negatives=5, epochs=100)
_PAPER_RECIPE = {"sg": 0, "hs": 1, "alpha": 0.03}
# A thesaurus that the user loaded goes before these, and after OpenAlex's hierarchies.
_FIRST = ("openalex-concepts", "openalex-topics")
_LAST = ("mesh", "keywords", "index-keywords", "openalex-keywords", "keywords-plus")
# Who was studied, and not what. MEDLINE puts these on most papers, so every route would pass them.
_CHECK_TAGS = [
    f"mesh:{name}"
    for name in (
        *("humans", "animals", "male", "female", "pregnancy", "adolescent", "young adult", "adult"),
        *("infant", "infant, newborn", "child", "child, preschool", "middle aged", "aged"),
        *("aged, 80 and over", "mice", "rats", "rabbits", "dogs", "cats", "cattle", "guinea pigs"),
        *("cricetinae", "chick embryo"),
    )
]
_MARKS = pa.schema(
    {
        "key": pa.string(),
        "discipline": pa.string(),
        "disciplines": pa.list_(pa.string()),
        "discipline_class": pa.string(),
    }
)


def chosen_careers(backend: Backend, request: Request) -> tuple[str, Careers]:
    """Those in the scheme asked for, or else in the one that covers most papers."""
    db = backend.db()
    with backend.progress.step("Reading authors' concepts"):
        about = read_tags(db, "concepts", request.papers)
        coverage = scheme_coverage(db, about)
        covered = {scheme: found.papers for scheme, found in coverage.items()}
        if not covered:
            raise NotEnoughDataError(
                "No chosen paper has a concept. Load papers with keywords, MeSH headings or "
                "OpenAlex's topics, or a thesaurus whose terms their abstracts use."
            )
        rank = {name: at - len(_FIRST) for at, name in enumerate((*_FIRST, None, *_LAST))}
        schemes = sorted(covered, key=lambda name: (-covered[name], rank.get(name, 0), name))
        scheme = request.scheme or schemes[0]
        if scheme not in covered:
            raise UsageError(
                f"No chosen paper has a concept of the scheme {scheme!r}. "
                f"They have: {', '.join(schemes)}."
            )
        careers = stored.read_careers(db, scheme, about)
    others = ", ".join(f"{name} ({covered[name]:,})" for name in schemes if name != scheme)
    backend.progress.say(
        f"The concepts are those of {scheme}, which covers {covered[scheme]:,} papers."
        + (f" --scheme chooses another: {others}." if others and not request.scheme else "")
    )
    return scheme, careers.of_concepts(~np.isin(careers.concept_keys, _CHECK_TAGS))


def mappable(careers: Careers, scheme: str) -> tuple[Careers, int]:
    """With only the concepts that have enough papers, and how many that is."""
    from scholarmap.analytics.trajectories import well_used

    wanted, fewest = well_used(careers)
    if wanted.sum() < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"A map needs {FEWEST_ITEMS} concepts with {fewest} papers each, and {scheme} has "
            f"{wanted.sum()}. Load more papers, or choose another --scheme."
        )
    return careers.of_concepts(wanted), fewest


def from_trajectories(backend: Backend, careers: Careers, min_papers: int, seed: int) -> Vectors:
    from scholarmap.analytics.trajectories import SETTINGS, embed

    with backend.progress.step("Learning from trajectories", SETTINGS.steps) as advance:
        return embed(careers, min_papers, seed, advance)


def as_published(backend: Backend, careers: Careers, min_papers: int, seed: int) -> Vectors:
    """SciConNav: gensim's CBOW reads one sentence for each prolific author."""
    from scholarmap.analytics.trajectories import sentences, steps

    found = sentences(careers, min_papers, seed)
    if len(np.unique(found.items)) < FEWEST_ITEMS:
        most = np.bincount(steps(careers, 1)[0]).max(initial=0)
        raise NotEnoughDataError(
            f"The method paper learns from authors with {min_papers} dated papers, and finds too "
            f"few: the most that one has is {most}. Lower --min-papers, or use the default method."
        )
    size = len(careers.concept_keys)
    with backend.progress.step("Training gensim", len(found) * _PAPER.epochs) as advance:
        return train_with_gensim(found, size, _PAPER, seed, advance, **_PAPER_RECIPE)


def _train(backend: Backend, request: Request, learn: Learner, settings: dict[str, Any]) -> Trained:
    from scholarmap.analytics.trajectories import steps

    min_papers = request.options["min_papers"]
    if not isinstance(min_papers, int) or min_papers < 1:
        raise UsageError(f"min_papers takes a whole number of 1 or more, not {min_papers!r}.")
    scheme, careers = chosen_careers(backend, request)
    careers, fewest = mappable(careers, scheme)
    vectors = learn(backend, careers, min_papers, request.seed)
    placed = np.asarray(vectors.any(axis=1))
    if placed.sum() < FEWEST_ITEMS:
        raise NotEnoughDataError(
            f"Fewer than {FEWEST_ITEMS} concepts of {scheme} share a paper or an author with "
            "another. Load more papers, or choose another --scheme."
        )
    careers, vectors = careers.of_concepts(placed), vectors[placed]
    keys, authors = list(careers.concept_keys), len(np.unique(steps(careers, min_papers)[0]))
    hierarchy = read_hierarchy(backend.db(), scheme)
    backend.progress.say(f"{authors:,} authors have {min_papers} or more dated papers.")
    for note in hierarchy.notes():
        backend.progress.say(note)
    uses = np.bincount(careers.concept, careers.score, len(keys))
    needs = f"a concept needs {fewest} papers, and must share a paper or an author with another"
    return Trained(
        keys,
        vectors,
        f"check tags such as Humans get none; {needs}" if scheme == "mesh" else needs,
        settings,
        {"papers": len(np.unique(careers.tagged)), "authors": authors},
        scheme=scheme,
        tables={spaces.MARKS: pa.table(hierarchy.marks(), _MARKS)},
        name_clusters=partial(name_concept_clusters, hierarchy, keys, vectors, uses),
    )


def _trajectories(backend: Backend, request: Request) -> Trained:
    from scholarmap.analytics.trajectories import SETTINGS

    return _train(backend, request, from_trajectories, _recorded(SETTINGS, "steps", "shrinkage"))


def _paper(backend: Backend, request: Request) -> Trained:
    trained = _train(backend, request, as_published, _recorded(_PAPER, "epochs") | _PAPER_RECIPE)
    prolific = f"one of them by an author with {request.options['min_papers']}"
    return replace(trained, needs=f"{trained.needs.partition(',')[0]}, {prolific}")


def _recorded(settings: SkipGram, *own: str) -> dict[str, Any]:
    values = asdict(settings)
    return {name: values[name] for name in ("dimensions", "window", "negatives", *own)}


METHODS = {
    "trajectories": Method(_trajectories, {"min_papers": DEFAULT_MIN_PAPERS}),
    "paper": Method(_paper, {"min_papers": PAPER_MIN_PAPERS}),
}
