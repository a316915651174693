"""Finding the person whom a question starts from."""

from contextlib import suppress

from scholarmap.api.spaces import resolve
from scholarmap.model.errors import UnknownNameError, UsageError
from scholarmap.store import lookup
from scholarmap.store.database import Database, Row
from scholarmap.text.placeholders import is_placeholder


def find_person(db: Database, name: str) -> Row:
    """As `resolve`, but also by a bare ORCID and with the given name first."""
    author = _find(db, name)
    if is_placeholder(author["name"]):
        raise UsageError(f"{author['name']!r} stands in for unnamed authors. Name a person.")
    return author


def _find(db: Database, name: str) -> Row:
    from scholarmap.loaders import identifiers, person_names

    if not name.strip() or lookup.named(db, "Author", None, name):
        return resolve(db, "Author", name)
    usual = identifiers.orcid(name) or ", ".join(filter(None, person_names.split_name(name)))
    try:
        return resolve(db, "Author", usual)
    except UnknownNameError:
        with suppress(UnknownNameError):  # the family name may have come first, with no comma
            return resolve(db, "Author", name)
        raise
