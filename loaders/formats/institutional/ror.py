"""Records of the Research Organization Registry, in its schema v2."""

import re
from collections.abc import Iterator

from scholarmap.loaders import identifiers, postal, values
from scholarmap.loaders.json_values import (
    Json,
    json_entities,
    json_list,
    json_text,
    looks_like_json,
    records_of,
)
from scholarmap.loaders.source import Format, Source
from scholarmap.model.records import Organisation, Record

_OWN_ID = re.compile(r'"id"\s*:\s*"https?:\\?/\\?/ror\.org\\?/')


def _recognises(source: Source) -> bool:
    head = source.head
    return looks_like_json(source) and '"names"' in head and bool(_OWN_ID.search(head))


def _inside(page: Json) -> object:
    """The records of a page from ROR's API, or from the search index behind it."""
    hits = page.get("hits")
    return hits.get("hits") if isinstance(hits, dict) else page.get("items")


def _read(source: Source) -> Iterator[Record]:
    return records_of(json_entities(source, _inside), _organisations)


def _organisations(place: str, entity: Json) -> list[Record]:
    entity = entity.get("_source") or entity.get("organization") or entity
    if not (ror := identifiers.ror(entity.get("id"))):
        raise values.BadValueError("the record has no ROR id")
    if entity.get("status") == "withdrawn":
        raise values.BadValueError(f"ROR has withdrawn {ror}, as made in error")
    names = _names(entity, "ror_display", "label", "alias")
    if not names:
        raise values.BadValueError("the record has no name")
    locations = [at.get("geonames_details") or {} for at in json_list(entity, "locations")]
    parents = _related(entity, "parent")
    own = Organisation(
        place,
        ror,
        names[0],
        ids=[ror, *_grid_ids(entity)],
        other_names=names[1:],
        acronyms=_names(entity, "acronym"),
        country=postal.country(locations[0].get("country_code")) if locations else None,
        parents=list(parents),
        parts=list(_related(entity, "child")),
    )
    implied = (Organisation(place, id, name, [id], implied=True) for id, name in parents.items())
    return [own, *implied]


def _names(entity: Json, *kinds: str) -> list[str]:
    listed = json_list(entity, "names")
    found = (name for kind in kinds for name in listed if kind in json_list(name, "types"))
    return list(dict.fromkeys(filter(None, (json_text(name.get("value")) for name in found))))


def _grid_ids(entity: Json) -> list[str]:
    """Dimensions names institutions by these."""
    grids = (ids for ids in json_list(entity, "external_ids") if ids.get("type") == "grid")
    return [f"grid:{json_text(grid)}" for ids in grids for grid in json_list(ids, "all")]


def _related(entity: Json, kind: str) -> dict[str, str]:
    return {
        ror: json_text(other.get("label")) or ror
        for other in json_list(entity, "relationships")
        if other.get("type") == kind and (ror := identifiers.ror(other.get("id")))
    }


FORMAT = Format("ROR records", _recognises, _read)
