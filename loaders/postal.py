"""Printed addresses, and the countries that they name."""

import re
from functools import cache, lru_cache

from scholarmap.loaders.values import split
from scholarmap.model.records import Affiliation
from scholarmap.text.cleaning import fold

_STATE = re.compile(r"(?!UK)[A-Z]{2}(?: \d{5}(?:-\d{4})?)?")

# Names that databases use and ISO 3166 does not.
_COUNTRIES = {
    "GB": ("england", "scotland", "wales", "north ireland", "northern ireland", "uk", "u k"),
    "CN": ("peoples r china", "pr china", "p r china", "people s republic of china"),
    "US": ("u s a", "u s"),
    "BN": ("brunei",),
    "CV": ("cape verde",),
    "SZ": ("swaziland",),
    "FM": ("micronesia",),
    "MO": ("macau",),
    "DE": ("fed rep ger", "ger dem rep", "west germany"),
    "RU": ("russia", "ussr"),
    "TR": ("turkey", "turkiye"),
    "AE": ("u arab emirates",),
    "BA": ("bosnia herceg",),
    "CD": ("dem rep congo", "democratic republic congo", "democratic republic of the congo"),
    "CI": ("cote ivoire", "ivory coast"),
    "DO": ("dominican rep",),
    "CF": ("cent afr republ",),
    "AG": ("antigua barbu",),
    "KN": ("st kitts nevi",),
    "ST": ("sao tome prin",),
    "TC": ("turks caicos",),
    "KR": ("korea", "s korea", "republic of korea"),
    "MK": ("macedonia",),
    "NL": ("the netherlands",),
    "PG": ("papua n guinea",),
    "PS": ("palestine",),
    "TT": ("trinidad tobago",),
    "VA": ("vatican",),
    "XK": ("kosovo",),
}


@lru_cache(maxsize=65536)
def country(text: str | None) -> str | None:
    """ISO 3166 alpha-2 for a name or code."""
    name = fold(text or "")
    return "US" if name.endswith(" usa") else _country_codes().get(name)


@cache
def _country_codes() -> dict[str, str]:
    import pycountry  # slow to import

    spellings = ("alpha_2", "alpha_3", "name", "official_name", "common_name")
    codes = {
        fold(getattr(known, spelling, known.name)): known.alpha_2
        for known in pycountry.countries
        for spelling in spellings
    }
    return codes | {name: code for code, names in _COUNTRIES.items() for name in names}


def address_country(ending: str) -> str | None:
    """The country that the last part of an address names, beside any postal code."""
    if _STATE.fullmatch(ending):  # older addresses in the United States name no country
        return "US"
    name = " ".join(word for word in ending.split() if not any(map(str.isdigit, word)))
    # Other short words are more often a laboratory's acronym than a country's code.
    return country(name) if len(name) > 3 or name.upper() in ("UK", "USA") else None


@lru_cache(maxsize=65536)
def printed_affiliation(address: str) -> Affiliation:
    """An address that starts with its organisation and ends with its country."""
    parts = split(address.rstrip("."), ",") or [address]
    return Affiliation(parts[0], address_country(parts[-1]), address)
