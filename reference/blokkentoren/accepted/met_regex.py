"""Regular expressions throughout."""

import re
import string


def letters(woord):
    return sorted(set(re.findall("[A-Z]", woord.upper())))


def fragmenten(woord):
    return re.findall(f".*?[{''.join(letters(woord))}Z]", string.ascii_uppercase)


def blokkentoren(woord):
    return tuple(sorted(fragmenten(woord), key=lambda rij: (len(rij), rij)))


def rijlengtes(toren):
    return tuple([len(rij) for rij in toren])


def klinkerposities(toren):
    return {(r, m.start()) for r, rij in enumerate(toren) for m in re.finditer("[AEIOU]", rij)}
