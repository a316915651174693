"""What takes long to derive from the graph: made once, and kept until the records change."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from scholarmap.api.backend import Backend
from scholarmap.home import caches
from scholarmap.model.space import SpaceId
from scholarmap.store import profiles
from scholarmap.store.database import Database
from scholarmap.store.lookup import link_counts
from scholarmap.store.state import read_state

T = TypeVar("T")

INDEX_VERSION = 1  # raise it when what is fitted changes, the reading of text included

_FELT_SECONDS = 2
_fitting = threading.RLock()  # a second thread waits, and then finds the first one's file


def cached(
    backend: Backend, name: str, kind: type[T], fit: Callable[[Database], T], of: Sequence[str] = ()
) -> T:
    """From memory, else from the home, else fitted. Only the graph's writing home keeps it.

    `of` has the keys that it is made for, if it depends on more than the records.
    """
    subject, given = _digest([name]), _digest(of)

    def find(db: Database) -> T:
        state = read_state(db)
        version = _digest([INDEX_VERSION, given, *link_counts(db)])
        path = backend.home.caches / str(state.tables) / f"{subject}-{version}.arrow"
        if found := caches.read(path, kind):
            return found
        with _fitting:
            if found := caches.read(path, kind):
                return found
            started = time.monotonic()
            with backend.progress.step(f"Indexing the {name}, once for these records"):
                made = fit(db)
            is_ours = state.home == backend.home.manifest().id and read_state(db) == state
            is_kept = is_ours and caches.write(path, made)
            if not is_kept and time.monotonic() - started > _FELT_SECONDS:
                backend.progress.say("This home cannot keep the index, so it stays in memory.")
            return made

    return backend.ask(find, remember_as=("index", name, given))


def _digest(parts: Sequence[object]) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:16]


def uses(backend: Backend, space: SpaceId, keys: Sequence[str]) -> profiles.Uses:
    name = " ".join(filter(None, ("citations of", space.kind, space.scheme)))
    return cached(backend, name, profiles.Uses, lambda db: profiles.uses(db, space, keys), keys)
