"""A beginner's way, with globals that hide builtins and a doctest block."""

str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def letters(woord):
    lijst = []
    for letter in str:
        if letter in woord or letter.lower() in woord:
            lijst.append(letter)
    return lijst


def fragmenten(woord):
    lijst = []
    begin = 0
    for letter in letters(woord):
        einde = str.index(letter) + 1
        lijst.append(str[begin:einde])
        begin = einde
    if begin < 26:
        lijst.append(str[begin:])
    return lijst


def blokkentoren(woord):
    toren = ()
    for lengte in range(1, 27):
        for fragment in fragmenten(woord):
            if len(fragment) == lengte:
                toren += (fragment,)
    return toren


def rijlengtes(toren):
    return tuple(map(len, toren))


def klinkerposities(toren):
    posities = set()
    for klinker in "UOIEA":
        for r in range(len(toren)):
            if klinker in toren[r]:
                posities.add((r, toren[r].find(klinker)))
    return posities


if __name__ == "__main__":
    import doctest

    doctest.testmod()
