"""VIVO's organisations, and its people with their positions."""

from scholarmap.loaders import identifiers, person_names, postal, values
from scholarmap.loaders.formats.institutional.vivo_graph import VivoGraph
from scholarmap.model.records import Member, Organisation, Person, Post

_STAFF = frozenset(
    {"FacultyMember", "EmeritusFaculty", "EmeritusProfessor", "Postdoc", "Librarian"}
    | {"NonFacultyAcademic", "NonAcademic", "EmeritusLibrarian", "GraduateStudent"}
)
_PEOPLE = _STAFF | {"Person", "Student", "UndergraduateStudent"}
_UNITS = frozenset({"AcademicDepartment", "Department", "Division", "Program", "Team"})
_ORGANISATIONS = _UNITS | {
    *("Organization", "University", "College", "School", "Institute", "Center", "Laboratory"),
    *("CoreLaboratory", "Library", "Hospital", "Museum", "Company", "PrivateCompany"),
    *("Consortium", "ResearchOrganization", "GovernmentAgency", "ClinicalOrganization"),
}
_NOT_EMPLOYERS = frozenset({"Publisher", "FundingOrganization", "Committee"})


def _positions(graph: VivoGraph, node: str) -> list[str]:
    related = graph.links(node, "relates")
    return [other for other in related if any(k.endswith("Position") for k in graph.kinds(other))]


def is_organisation(graph: VivoGraph, node: str) -> bool:
    kinds = graph.kinds(node)
    employs = not kinds & _NOT_EMPLOYERS or _positions(graph, node)
    return bool(kinds & _ORGANISATIONS and employs)


def _parents(graph: VivoGraph, node: str) -> list[str]:
    return [whole for whole in graph.links(node, "partOf") if is_organisation(graph, whole)]


def _is_unit(graph: VivoGraph, node: str) -> bool:
    kinds = graph.kinds(node)
    return "University" not in kinds and bool(kinds & _UNITS or _parents(graph, node))


def organisation_id(graph: VivoGraph, node: str) -> str:
    return f"{'unit' if _is_unit(graph, node) else 'vivo'}:{node}"


def _institution_of(graph: VivoGraph, unit: str) -> str:
    seen = set()
    while _is_unit(graph, unit):
        seen.add(unit)
        if not (above := [whole for whole in _parents(graph, unit) if whole not in seen]):
            return ""
        unit = above[0]
    return graph.text(unit, "label") or ""


def organisation(place: str, graph: VivoGraph, node: str) -> Organisation:
    if not (names := graph.texts(node, "label")):
        raise values.BadValueError("it has no label")
    id = organisation_id(graph, node)
    same = [*graph.texts(node, "rorId"), *graph.links(node, "rorId"), *graph.links(node, "sameAs")]
    rors = (identifiers.ror(text) for text in same if "ror.org" in text or "/" not in text)
    return Organisation(
        place,
        id,
        names[0],
        ids=identifiers.present(id, *rors),
        other_names=names[1:],
        acronyms=graph.texts(node, "abbreviation"),
        country=postal.country(graph.text(node, "contact", "hasAddress", "country")),
        parents=[organisation_id(graph, whole) for whole in _parents(graph, node)],
        unit_of=_institution_of(graph, node) if _is_unit(graph, node) else None,
    )


def is_person(graph: VivoGraph, node: str) -> bool:
    return bool(graph.kinds(node) & _PEOPLE)


def is_member(graph: VivoGraph, node: str) -> bool:
    return is_person(graph, node) and bool(graph.kinds(node) & _STAFF or _positions(graph, node))


def person(graph: VivoGraph, node: str) -> Person | None:
    """Of a person, or of the bare contact card that stands for an outside author."""
    card = ["contact"] if is_person(graph, node) else []
    family, *given = (
        graph.text(node, *card, "hasName", part)
        for part in ("familyName", "givenName", "middleName")
    )
    name = f"{family}, {' '.join(filter(None, given))}" if family else graph.text(node, "label")
    if not name:
        return None
    orcids = [*graph.links(node, "orcidId"), *graph.texts(node, "orcidId")]
    ids = identifiers.present(
        f"vivo:{node}" if card and node not in graph.blank else None,
        *map(identifiers.typed_orcid, orcids),
        *(f"scopus:{number}" for number in graph.texts(node, "scopusId") if number.isdigit()),
        *(f"rid:{number.upper()}" for number in graph.texts(node, "researcherId")),
    )
    return person_names.person(name, ids)


def member(place: str, graph: VivoGraph, node: str) -> Member:
    if not (named := person(graph, node)):
        raise values.BadValueError("the person has no name")
    posts = [
        Post(organisation_id(graph, employer), *graph.years(position))
        for position in _positions(graph, node)
        for employer in graph.links(position, "relates")
        if is_organisation(graph, employer)
    ]
    emails = map(identifiers.email, graph.texts(node, "contact", "hasEmail", "email"))
    ids = identifiers.present(*named.ids, *emails)
    return Member(place, f"vivo:{node}", named._replace(ids=ids), sorted(posts, key=str))
