"""A bubble sort with enough rounds for a low tower only."""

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
    rijen = fragmenten(woord)
    for _ in range(8):
        for i in range(len(rijen) - 1):
            if len(rijen[i]) > len(rijen[i + 1]):
                rijen[i], rijen[i + 1] = rijen[i + 1], rijen[i]
    return tuple(rijen)


def rijlengtes(toren):
    return tuple(len(rij) for rij in toren)


def klinkerposities(toren):
    return {
        (r, k) for r, rij in enumerate(toren) for k, letter in enumerate(rij) if letter in "AEIOU"
    }
