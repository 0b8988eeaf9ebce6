"""Drops a last fragment of one letter."""

from string import ascii_uppercase


def letters(woord):
    return sorted({teken for teken in woord.upper() if teken.isalpha()})


def fragmenten(woord):
    knippen = letters(woord)
    stukken, stuk = [], ""
    for letter in ascii_uppercase:
        stuk += letter
        if letter in knippen:
            stukken.append(stuk)
            stuk = ""
    if len(stuk) > 1:
        stukken.append(stuk)
    return stukken


def blokkentoren(woord):
    return tuple(sorted(fragmenten(woord), key=len))


def rijlengtes(toren):
    return tuple(len(rij) for rij in toren)


def klinkerposities(toren):
    return {
        (r, k) for r, rij in enumerate(toren) for k, letter in enumerate(rij) if letter in "AEIOU"
    }
