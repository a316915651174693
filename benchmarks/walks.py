"""Our walks and trainer on a generated citation graph held as arrays, and GDS's walks beside them.

python benchmarks/walks.py --papers 50000000 --venues 20000 --trails 100000000
python benchmarks/walks.py --papers 200000 --venues 1000 --trails 1000000 --gds
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measuring import hardware
from trainer import FIELD, STAY_IN_FIELD, SUBFIELD, quality

from scholarmap.analytics import skipgram, trails
from scholarmap.analytics.kernels import spans
from scholarmap.model.citations import Citations
from scholarmap.model.progress import Progress
from scholarmap.model.sequences import Sequences
from scholarmap.store import gds
from scholarmap.store.database import Database
from scholarmap.store.server import LocalServer

REFERENCES, STAY_IN_SUBFIELD = 8, 0.4
OLDEST = 0.01  # the share of papers that cite nothing, which makes trails about six long


def planted_graph(papers: int, venues: int) -> Citations:
    """Paper n is in subfield n % subfields, and cites earlier papers."""
    rng, subfields = np.random.default_rng(0), venues // SUBFIELD
    oldest = max(subfields, int(papers * OLDEST))
    citing = np.repeat(np.arange(oldest, papers, dtype=np.int32), REFERENCES)
    cited, venue_of = np.empty_like(citing), np.empty(papers, np.int32)
    for first, last in spans(papers, 1_000_000):
        rank = (rng.random(last - first) ** 2 * SUBFIELD).astype(int)
        venue_of[first:last] = np.arange(first, last) % subfields * SUBFIELD + rank
    for first, last in spans(len(citing), 1_000_000):
        (age, own), size = np.divmod(citing[first:last], subfields), last - first
        chance, sibling = rng.random(size), own // FIELD * FIELD + rng.integers(FIELD, size=size)
        moved = np.where(chance < STAY_IN_FIELD, sibling, rng.integers(subfields, size=size))
        subfield = np.where(chance < STAY_IN_SUBFIELD, own, moved)
        cited[first:last] = (rng.random(size) * age).astype(int) * subfields + subfield
    return Citations(citing, cited, venue_of, [str(venue) for venue in range(venues)])


def with_gds(graph: Citations, count: int) -> None:
    per_paper = max(1, round(count * REFERENCES / len(graph.citing)))
    with tempfile.TemporaryDirectory() as folder:
        server = LocalServer(Path(folder), Progress(quiet=True))
        try:
            db = Database(server.start())
            with gds.projection(db, "benchmark", graph.citing, graph.cited) as projected:
                start = time.perf_counter()
                walks = gds.random_walks(db, projected, per_paper, trails.MAX_STEPS, 0, bool)
                found = trails.venue_trails(walks, graph.venue_of)
                seconds = time.perf_counter() - start
            db.close()
        finally:
            server.stop()
    print(f"GDS walking  {seconds:8.2f} s for {len(found):,} trails, read into arrays")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=200_000)
    parser.add_argument("--venues", type=int, default=1000)
    parser.add_argument("--trails", type=int, default=1_000_000)
    parser.add_argument("--dimensions", type=int, default=skipgram.SkipGram.dimensions)
    parser.add_argument("--gds", action="store_true", help="also walk in a temporary server")
    given = parser.parse_args()
    settings = skipgram.SkipGram(given.dimensions)
    if given.venues % (SUBFIELD * FIELD):
        parser.error(f"--venues must be a multiple of {SUBFIELD * FIELD}")
    skipgram.train(trails.walk(planted_graph(1000, 400), 1000, 0), 400, settings, 0)  # compiles
    graph, walking, steps = planted_graph(given.papers, given.venues), 0.0, 0

    def timed_walks() -> Iterator[Sequences]:
        nonlocal walking, steps
        resumed = time.perf_counter()
        for chunk in trails.walk(graph, given.trails, 0):
            walking, steps = walking + time.perf_counter() - resumed, steps + len(chunk.items)
            yield chunk
            resumed = time.perf_counter()

    start = time.perf_counter()
    pairs = skipgram.count_pairs(timed_walks(), given.venues, settings.window)
    counted = time.perf_counter()
    vectors = skipgram.fit(pairs, settings, 0)
    end = time.perf_counter()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    print(f"{given.papers:,} papers in {given.venues:,} venues on {hardware()}")
    print(
        f"walking      {walking:8.2f} s for {given.trails:,} trails of {steps / given.trails:.1f}"
    )
    print(f"counting     {counted - start - walking:8.2f} s for {pairs.nnz:,} distinct pairs")
    print(f"fitting      {end - counted:8.2f} s, quality {quality(vectors):.3f}")
    print(f"in all       {end - start:8.2f} s, peak memory {peak / 2**30:.1f} GB with the graph")
    if given.gds:
        with_gds(graph, given.trails)


if __name__ == "__main__":
    main()
