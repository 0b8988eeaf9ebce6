"""What a column of a roster or gradebook says about a student, by its Dutch or English heading."""

import re
import unicodedata
from typing import Literal

Kind = Literal["id", "username", "email", "name", "first_name", "infix", "last_name"]

_HEADINGS: dict[Kind, str] = {
    "id": """id, org defined id, student id, sis user id, integration id, user id, identifier,
        id number, student number, student no, student nr, number, nummer, studentnummer,
        studentennummer, studentennr, stud nr, stamnummer, stamboeknummer, leerlingnummer,
        leerlingnr, ll nr, id nummer, identificatie, identificatiecode, identificatienummer,
        gebruikers id, studenten id, rolnummer, r nummer, inschrijvingsnummer, intern nummer,
        organisatie id, door organisatie gedefinieerde id""",
    "username": """username, user, login, login id, sis login id, account, gebruikersnaam,
        gebruiker, inlognaam, loginnaam, net id""",
    "email": "email, email address, mail, mailadres, emailadres",
    "name": """name, full name, student, student name, display name, naam, volledige naam,
        studentnaam, naam student, leerling, naam leerling, leerlingnaam, cursist, deelnemer,
        naam en voornaam, voornaam en naam, naam voornaam, voornaam naam, voornaam achternaam,
        achternaam voornaam, voor en achternaam""",
    "first_name": "first name, given name, forename, voornaam, roepnaam",
    "infix": "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels, tussenv, tv",
    "last_name": "last name, surname, family name, achternaam, familienaam",
}
NAME_PARTS: tuple[Kind, ...] = ("first_name", "infix", "last_name")
_FIRST_NAMES = ("voornamen", "voorletters", "initialen", "initials")
"""They stand in where a list has no column for the first name."""
MAXIMUM = {"max", "maximum", "maxscore", "maximumscore", "maxpunten", "maxpoints", "op", "outof"}
MAXIMUM |= {"maximumgrade", "maximumcijfer", "maximaalcijfer", "puntenop", "pointspossible"}
MAXIMUM |= {"mogelijkepunten", "puntenmogelijk", "haalbarepunten"}
"""What the row or column is called that says what grades are out of."""
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def words(text: str) -> list[str]:
    """Without case, accents or punctuation: how two spellings of one name are compared."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", text.lower())


def squeezed(text: str) -> str:
    return "".join(words(text))


_KINDS = {squeezed(each): kind for kind, names in _HEADINGS.items() for each in names.split(",")}


def kind_of(heading: str) -> Kind | None:
    """`Stamnr.` is `Stamnummer`, and `E-mail leerling` is `E-mail`."""
    plain = squeezed(heading[:100])
    in_full = re.sub("(?<=.)nr$", "nummer", plain)  # a bare `Nr` only counts the rows
    shortened = re.sub("(leerling|student)$", "", plain)
    return _KINDS.get(plain) or _KINDS.get(in_full) or _KINDS.get(shortened)


def kinds_of(headings: list[str]) -> list[Kind | None]:
    """Beside `Voornaam`, a Flemish list's `Naam` is the family name."""
    kinds = [kind_of(heading) for heading in headings]
    plain = [squeezed(heading) for heading in headings]
    stand_ins = [plain.index(name) for name in _FIRST_NAMES if name in plain]
    if stand_ins and "first_name" not in kinds:
        kinds[stand_ins[0]] = "first_name"
    if "first_name" in kinds and "last_name" not in kinds:
        for at, heading in enumerate(plain):
            if heading in ("naam", "name"):
                kinds[at] = "last_name"
    return kinds
