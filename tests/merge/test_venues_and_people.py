import pytest

from scholarmap.loaders.person_names import person
from scholarmap.model.decisions import Decision
from scholarmap.model.records import Affiliation, Listing, Venue
from support.merging import Merged, paper

NORTH = Affiliation("Univ North", "NO", "Univ North, Dept Geol, Norway")
ORCID_1, ORCID_2 = "orcid:0000-0000-0000-0001", "orcid:0000-0000-0000-0002"

VENUES = {
    "old name": Venue("Tidal Letters", issns=["0003-598X"]),
    "new name": Venue("Tides", issns=["0003-598X", "1745-1744"]),
    "name only": Venue("TIDES"),
    "homonym 1": Venue("Hematology", issns=["1024-5332"]),
    "homonym 2": Venue("Hematology", issns=["1520-4391"]),
    "print": Venue("Dune Review", issns=["0028-0836"]),
    "online": Venue("The Dune Review", issns=["1476-4687"]),
    "2018": Venue("2018 41st Conference on Optics IV", "conference", ["0277-786X"]),
    "2019": Venue("2019 42nd XLV Conference on Optics", "conference", ["0277-786X"]),
    "same series": Venue("Conference on Radar", "conference", ["0277-786X"]),
}
RECORDS = [
    *(
        paper(f"wos:{name}", venue=venue, year=2000 + n)
        for n, (name, venue) in enumerate(VENUES.items())
    ),
    Listing("line 2", "era", Venue("Dune Review", issns=["0028-0836", "1476-4687"])),
    paper("wos:1", by=[person("Alpha, Ann", [ORCID_1]), "Li, X"]),
    paper("wos:2", by=[person("Married, A.", [ORCID_1])]),
    paper("wos:3", by=["Li, X"], venue="Tides"),
    paper("wos:4", by=["Li, X"], venue="Tides"),
    paper("wos:5", by=["Beta, Bob", "Gamma, Gus"]),
    paper("wos:6", by=["Beta, B.", "Gamma, G."]),
    paper("wos:7", by=["Beta, Bob"]),
    paper("wos:8", by=[person("Delta, Dan", [ORCID_2], [0])], affiliations=[NORTH], year=2001),
    paper(
        "wos:9",
        by=[person("Delta, Dan", [], [0])],
        year=2009,
        affiliations=[NORTH, Affiliation("University of the North")],
    ),
    paper("wos:10", by=[person("Delta, Dora", [], [0])], affiliations=[NORTH]),
    paper("wos:11", by=[person("Zeta, Zoe", [], [0])] * 2, affiliations=[NORTH]),
    paper("wos:12", by=[person("Eta, Ed", ["orcid:3"], [0])], affiliations=[NORTH]),
    paper("wos:13", by=[person("Eta, Ed", ["orcid:4"], [0])], affiliations=[NORTH]),
    paper("wos:20", by=[person("Wang, Xiaoming", [], [0]), "Zhang, Y."], affiliations=[NORTH]),
    paper("wos:21", by=[person("Wang, Xiaohong", [], [0])], affiliations=[NORTH]),
    paper("wos:22", by=["Wang, X.", "Zhang, Y."]),
    paper("wos:23", by=["Kappa, Chris"], venue="Tides"),
    paper("wos:24", by=["Kappa, Christopher"], venue="Tides"),
    paper("wos:25", by=["Lambda, Lou R."]),
    paper("wos:26", by=["Lambda, Lou R."]),
    paper("wos:27", "doi:10.5555/b", by=["Nu, N.", "De Xi, X."]),
    paper("scopus:27", "doi:10.5555/b", by=["Mu, M.", "Nu, Ned", "De Xi, Xan"]),
    paper("wos:14", "doi:10.5555/a", by=["Theta, T.", "Iota, I."]),
    paper(
        "openalex:W14",
        "doi:10.5555/a",
        by=[person("Tia Theta", ["openalex:A1"], [0])],
        affiliations=[Affiliation("University of the North", "NO", None, ["ror:012345678"])],
    ),
    paper(
        "wos:15",
        affiliations=[
            NORTH._replace(country="CA"),
            Affiliation("Tide Lab", "NO", "Tide Lab, Norway"),
        ],
    ),
]


@pytest.fixture(scope="module")
def merged():
    return Merged(RECORDS)


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("old name", "new name", True),
        ("new name", "name only", True),
        ("homonym 1", "homonym 2", False),
        ("print", "online", True),
        ("2018", "2019", True),
        ("2018", "same series", False),
    ],
)
def test_which_venues_are_one(merged, a, b, same):
    [ours], [theirs] = (merged.heads("works_published_in_venues", f"wos:{x}") for x in (a, b))
    assert (ours == theirs) is same


def test_a_venue_has_its_latest_name_and_keeps_the_others(merged):
    venue = merged.node("venues", "issn:1745-1744")
    assert (venue["name"], venue["issn"]) == ("Tides", ["0003-598X", "1745-1744"])
    assert "Tidal Letters" in venue["aliases"]
    assert merged.node("venues", "name:conference optics")["name"] == "Conference on Optics"


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        pytest.param("1#1", "2#1", True, id="one ORCID"),
        pytest.param("12#1", "13#1", False, id="two ORCIDs"),
        pytest.param("1#2", "3#1", False, id="initials alone"),
        pytest.param("3#1", "4#1", False, id="an initial and a venue"),
        pytest.param("5#1", "6#1", True, id="initials and a co-author"),
        pytest.param("5#1", "7#1", False, id="a full name alone"),
        pytest.param("8#1", "9#1", True, id="a full name and an institution"),
        pytest.param("8#1", "10#1", False, id="another first name"),
        pytest.param("20#1", "21#1", False, id="first names that start alike"),
        pytest.param("20#1", "22#1", False, id="common initials beside common initials"),
        pytest.param("23#1", "24#1", True, id="a short first name and a venue"),
        pytest.param("25#1", "26#1", True, id="an uncommon name with a middle initial"),
        pytest.param("11#1", "11#2", False, id="twice on one paper"),
    ],
)
def test_which_authors_are_one(merged, a, b, same):
    assert merged.same("authors", f"name:wos:{a}", f"name:wos:{b}") is same


def test_an_author_keeps_the_anchor_of_every_record(merged):
    assert merged.same("authors", "name:wos:27#1", "name:scopus:27#2")
    assert merged.same("authors", "name:wos:27#2", "name:scopus:27#3")


def test_a_paper_from_two_sources_has_one_author_list_with_the_ids_of_both(merged):
    wrote = (
        "SELECT position, tail, institutions FROM authors_wrote_works WHERE head = $1 ORDER BY 1"
    )
    assert merged.rows(wrote, "doi:10.5555/a") == [
        (1, "openalex:A1", ["ror:012345678"]),
        (2, "name:wos:14#2", None),
    ]


def test_an_address_joins_the_institution_of_its_own_country(merged):
    assert merged.rows("FROM works_from_institutions WHERE tail = 'wos:9'") == [
        ("wos:9", "ror:012345678", [NORTH.address])
    ]
    assert "ror:012345678" not in merged.heads("works_from_institutions", "wos:15")
    affiliated = "FROM authors_affiliated_with_institutions WHERE tail = $1"
    assert merged.rows(affiliated, ORCID_2) == [(ORCID_2, "ror:012345678", 2001, 2009)]


def test_decisions_on_venues_people_and_institutions():
    decided = Merged(
        RECORDS,
        decisions=[
            Decision("venue", "issn:1024-5332", "issn:1520-4391", "merge"),
            Decision("author", "name:wos:5#1", "name:wos:7#1", "merge"),
            Decision("author", "name:wos:8#1", "name:wos:9#1", "split"),
            Decision("institution", "name:tide lab|NO", "ror:012345678", "parent"),
        ],
    )
    assert decided.same("venues", "issn:1024-5332", "issn:1520-4391")
    assert decided.same("authors", "name:wos:6#1", "name:wos:7#1")
    assert not decided.same("authors", "name:wos:8#1", "name:wos:9#1")
    assert decided.rows("FROM institutions_part_of_institutions") == [
        ("name:tide lab|NO", "ror:012345678")
    ]
