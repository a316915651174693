"""Real servers: one with a built atlas that no test changes, and for each worker an empty one."""

import os
import sys
from collections import Counter
from pathlib import Path

import pytest

import scholarmap
from scholarmap.loaders.generated import generate
from scholarmap.store.database import Database
from scholarmap.store.server import LocalServer
from support.graphs import wipe

QUIET = scholarmap.Progress(quiet=True)
MAIN = sys.modules["__main__"]
# Started last, these would leave the other workers idle for minutes.
STARTED_FIRST = ("built", "test_own_server", "test_other_servers", "test_doc_examples")


def pytest_configure():
    # The workers fill the cores already, and idle threads of these libraries spin.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests on one worker, and all that use `built`, so that it is built once."""
    using_built = {item.path for item in items if "built" in item.fixturenames}
    group = {item: "built" if item.path in using_built else item.path.stem for item in items}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group[item]))
    sizes = Counter(group.values())
    items.sort(key=lambda item: (group[item] not in STARTED_FIRST, -sizes[group[item]]))


@pytest.fixture(scope="session", autouse=True)
def own_environment():
    """Tests must never reach the atlas or the database that a developer works with."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [*os.environ]:
            if name.startswith("SCHOLARMAP_NEO4J") or name in (
                "SCHOLARMAP_HOME",
                "OPENALEX_API_KEY",
            ):
                patch.delenv(name)
        # A test's server never lives long enough to repay Java's optimising compiler.
        patch.setenv("SCHOLARMAP_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield


@pytest.fixture(autouse=True)
def own_main_module():
    """Streamlit leaves its script as `__main__`, which a spawned process would then run."""
    yield
    sys.modules["__main__"] = MAIN


@pytest.fixture(scope="session")
def corpus():
    """The planted truth of `built`."""
    return generate()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The demo's atlas. SCHOLARMAP_TEST_ATLAS names one to reuse between runs."""
    kept = os.environ.get("SCHOLARMAP_TEST_ATLAS")
    home = Path(kept) if kept else tmp_path_factory.mktemp("built")
    with scholarmap.open(home, progress=QUIET) as atlas:
        try:
            if atlas.loads().empty:
                atlas.demo()
            yield atlas
        finally:
            if not kept:
                atlas.stop_server()


@pytest.fixture(scope="session")
def spare_server(tmp_path_factory, worker_id):
    kept = os.environ.get("SCHOLARMAP_TEST_SERVER")
    server = LocalServer(Path(kept, worker_id) if kept else tmp_path_factory.mktemp("spare"), QUIET)
    db = Database(server.start())
    yield db
    db.close()
    if not kept:
        server.stop()


@pytest.fixture
def db(spare_server):
    """An empty database, standing for somebody's existing server."""
    wipe(spare_server)
    return spare_server


@pytest.fixture
def atlas(db, tmp_path):
    """An empty atlas on `db`."""
    address = db.address
    home = tmp_path / "home"
    with scholarmap.open(
        home, uri=address.uri, password=address.password, progress=QUIET
    ) as opened:
        yield opened
