"""Overwrites a struck word with an x, and raises instead of asserting."""


class BuzzBingo:
    def __init__(self, n, woorden):
        if len(woorden) != n**2:
            raise AssertionError("ongeldige kaart")
        self.kaart = [list(woorden[i * n : i * n + n]) for i in range(n)]
        self.weg = []

    def __str__(self):
        tekst = ""
        for rij in self.kaart:
            for woord in rij:
                tekst += "x" if woord == "x" else "-"
            tekst += "\n"
        return tekst.rstrip()

    def __repr__(self):
        return str(self)

    def schrapWoord(self, woord):
        if woord in self.weg:
            raise AssertionError(woord + " is reeds geschrapt")
        for r, rij in enumerate(self.kaart):
            if woord in rij:
                k = rij.index(woord)
                rij[k] = "x"
                self.weg.append(woord)
                return (r, k)
        raise AssertionError(woord + " staat niet op de kaart")

    def schrapWoorden(self, woorden):
        return list(map(self.schrapWoord, woorden))

    def gewonnen(self):
        for lijn in self.kaart + list(zip(*self.kaart)):
            if set(lijn) == {"x"}:
                return True
        return False
