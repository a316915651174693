"""OpenAlex awards as JSON: API pages, arrays and JSON Lines."""

from collections.abc import Iterator

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.grants import agencies, money
from scholarmap.loaders.formats.papers.openalex import tag
from scholarmap.loaders.formats.schemes.openalex import entity_format
from scholarmap.loaders.json_values import Json, json_list, json_text
from scholarmap.model.records import Affiliation, Grant, Person
from scholarmap.text.cleaning import clean


def _text(award: Json, *names: str) -> str | None:
    return next((json_text(award[name]) for name in names if award.get(name) is not None), None)


def _award(place: str, award: Json) -> Iterator[Grant]:
    funder = award.get("funder") or {}
    name, number = clean(funder.get("display_name")), _text(award, "funder_award_id")
    investigators, affiliations = _investigators(award)
    yield Grant(
        place=place,
        source="openalex",
        id=identifiers.openalex(award["id"]) or "",
        ids=identifiers.present(
            identifiers.doi(award.get("doi")), *agencies.agency_ids(name, number)
        ),
        title=clean(award.get("display_name")),
        abstract=clean(award.get("description")),
        funder=name,
        funder_ids=identifiers.present(
            identifiers.ror(funder.get("ror") or funder.get("ror_id")),
            identifiers.doi(funder.get("doi")),
            identifiers.openalex(funder.get("id")),
        ),
        number=number,
        amount=money.WITH_DECIMAL_POINT.read(_text(award, "amount")).amount,
        currency=money.currency(_text(award, "currency")),
        year=values.year(_text(award, "start_year", "start_date")),
        end_year=values.year(_text(award, "end_year", "end_date")),
        investigators=investigators,
        affiliations=affiliations,
        tags=[
            *values.named_tags(
                "field", "programme", identifiers.present(award.get("funder_scheme"))
            ),
            *(tag(topic, "openalex-topics") for topic in json_list(award, "topics")),
        ],
    )


def _investigators(award: Json) -> tuple[list[Person], list[Affiliation]]:
    people: dict[tuple[str, str | None], Person] = {}
    affiliations: dict[Affiliation, int] = {}
    leads = (award.get("lead_investigator"), award.get("co_lead_investigator"))
    for entity in filter(None, (*leads, *json_list(award, "investigators"))):
        organisation = entity.get("affiliation") or {}
        places = []
        if name := clean(organisation.get("name")):
            rors = (identifiers.ror(item.get("id")) for item in json_list(organisation, "ids"))
            country = postal.country(organisation.get("country"))
            affiliation = Affiliation(name, country, ids=tuple(identifiers.present(*rors)))
            places.append(affiliations.setdefault(affiliation, len(affiliations)))
        if family := clean(entity.get("family_name")):
            ids = identifiers.present(identifiers.orcid(entity.get("orcid")))
            person = person_names.person(f"{family}, {entity.get('given_name') or ''}", ids, places)
            people.setdefault((person.family, person.given), person)
    return list(people.values()), list(affiliations)


AWARDS = entity_format("OpenAlex awards", "G", _award)
