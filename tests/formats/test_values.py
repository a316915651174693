import pytest

from scholarmap.loaders import person_names, postal, values


@pytest.mark.parametrize(
    "text", ["2020", "2020.0", "2 020", "2020-03-04", "4.3.2020", "Mar 4, 2020", "20200304"]
)
def test_years(text):
    assert values.year(text) == 2020


@pytest.mark.parametrize("text", [None, "", "n.d.", "N/A"])
def test_missing_is_not_zero(text):
    assert (values.year(text), values.count(text), values.flag(text)) == (None, None, None)


@pytest.mark.parametrize("text", ["1200", "1,200", "1.200", "1\xa0200", "1200,00", "1.2E+03"])
def test_counts(text):
    assert values.count(text) == 1200


@pytest.mark.parametrize("text", ["1.5", "-1", "many", "9" * 30, "1.23E+09"])
def test_what_is_no_count_is_refused(text):
    with pytest.raises(values.BadValueError):
        values.count(text)


@pytest.mark.parametrize(
    ("name", "family", "given"),
    [
        ("Alpha, Ann B", "Alpha", "Ann B."),
        ("Alpha AB", "Alpha", "A. B."),
        ("ALPHA, IAN", "ALPHA", "IAN"),
        ("ALPHA, JRM", "ALPHA", "J. R. M."),
        ("Alpha, JRMS", "Alpha", "J. R. M. S."),
        ("A.-B. Alpha", "Alpha", "A. B."),
        ("Ann van der Alpha", "van der Alpha", "Ann"),
        ("Bob Beta Jr.", "Beta", "Bob"),
        ("Alpha", "Alpha", None),
    ],
)
def test_names(name, family, given):
    assert person_names.person(name)[:2] == (family, given)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Peoples R China", "CN"),
        ("NY 10000 USA", "US"),
        ("au", "AU"),
        ("Türkiye", "TR"),
        ("Oz", None),
    ],
)
def test_countries(text, code):
    assert postal.country(text) == code


@pytest.mark.parametrize(
    ("text", "code"), [("English", "en"), ("en-GB", "en"), ("fre", "fr"), ("und", None)]
)
def test_languages(text, code):
    assert values.language(text) == code
