"""Finds only the first and the last vowel of a row."""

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
    if stuk:
        stukken.append(stuk)
    return stukken


def blokkentoren(woord):
    return tuple(sorted(fragmenten(woord), key=len))


def rijlengtes(toren):
    return tuple(len(rij) for rij in toren)


def klinkerposities(toren):
    posities = set()
    for r, rij in enumerate(toren):
        kolommen = [k for k, letter in enumerate(rij) if letter in "AEIOU"]
        if kolommen:
            posities |= {(r, min(kolommen)), (r, max(kolommen))}
    return posities
