"""Is a dictionary itself, ignores case, returns named tuples and prints along the way."""

from collections import Counter, namedtuple

Positie = namedtuple("Positie", "rij kolom")


class BuzzBingo(dict):
    def __init__(self, n, woorden):
        assert len(woorden) == n * n, "ongeldige kaart"
        super().__init__((w.lower(), Positie(i // n, i % n)) for i, w in enumerate(woorden))
        self.n, self.weg = n, set()

    def __repr__(self):
        print("even kijken")
        getallen = range(self.n)
        return "\n".join("".join("-x"[(r, k) in self.weg] for k in getallen) for r in getallen)

    def schrapWoord(self, woord):
        print("schrap", woord)
        assert woord.lower() in self, f"{woord} staat niet op de kaart"
        positie = self[woord.lower()]
        assert positie not in self.weg, f"{woord} is reeds geschrapt"
        self.weg.add(positie)
        return positie

    def schrapWoorden(self, woorden):
        return [self.schrapWoord(woord) for woord in woorden]

    def gewonnen(self):
        return self.n in Counter(lijn for plaats in self.weg for lijn in enumerate(plaats)).values()


print(BuzzBingo(1, ["test"]))
