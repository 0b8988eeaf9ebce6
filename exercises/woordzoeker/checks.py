import re


def spelt(rooster, rijen):
    """The statement leaves the type free: rows of any kind, one flat sequence, or a dictionary."""
    if isinstance(rooster, dict):
        rooster = [rooster[plaats] for plaats in sorted(rooster)]
    if isinstance(rooster, str):
        return rooster.splitlines() in (rijen, ["".join(rijen)])
    if isinstance(rooster, list | tuple):
        return list(map(tekst, rooster)) in (rijen, list("".join(rijen)))
    return tekst(rooster) == "".join(rijen)


def tekst(deel):
    """Of a row. Another kind of sequence, such as a deque, is known only by its repr."""
    if isinstance(deel, dict):
        deel = list(deel.values())
    if isinstance(deel, str | list | tuple):
        return "".join(deel)
    return "".join(re.findall("'([A-Za-z]+)'", repr(deel)))
