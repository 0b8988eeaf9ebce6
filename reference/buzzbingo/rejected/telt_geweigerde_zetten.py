"""Takes the card for full after n × n moves, refused ones included."""


class BuzzBingo:
    def __init__(self, n, woorden):
        assert len(woorden) == n * n, "ongeldige kaart"
        self.n = n
        self.zetten = 0
        self.woorden = list(woorden)
        self.geschrapt = [[False] * n for _ in range(n)]

    def __repr__(self):
        return "\n".join("".join("x" if vak else "-" for vak in rij) for rij in self.geschrapt)

    def schrapWoord(self, woord):
        assert woord in self.woorden, f"{woord} staat niet op de kaart"
        rij, kolom = divmod(self.woorden.index(woord), self.n)
        self.zetten += 1
        assert not self.geschrapt[rij][kolom], f"{woord} is reeds geschrapt"
        self.geschrapt[rij][kolom] = True
        return rij, kolom

    def schrapWoorden(self, woorden):
        return [self.schrapWoord(woord) for woord in woorden]

    def gewonnen(self):
        rijen = self.geschrapt
        kolommen = [[rij[kolom] for rij in rijen] for kolom in range(self.n)]
        return self.zetten >= self.n**2 or any(all(lijn) for lijn in rijen + kolommen)
