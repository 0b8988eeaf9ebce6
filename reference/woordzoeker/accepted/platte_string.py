"""One flat string, and `oplossing` strikes every place where a word stands."""


class Woordzoeker:
    def __init__(self, r, k, s):
        assert len(s) == r * k, "te weinig letters opgegeven"
        self.rooster, self.k = s.upper(), k

    def rijen(self):
        return len(self.rooster) // self.k

    def kolommen(self):
        return self.k

    def __str__(self):
        return "\n".join(self.lees(r, 0, "LR", self.k) for r in range(self.rijen()))

    def plaatsen(self, r, k, richting, lengte):
        i = r * self.k + k
        return {
            "LR": range(i, (r + 1) * self.k),
            "RL": range(i, r * self.k - 1, -1),
            "BO": range(i, len(self.rooster), self.k),
            "OB": range(i, -1, -self.k),
        }[richting][:lengte]

    def lees(self, r, k, richting, lengte):
        woord = "".join(self.rooster[i] for i in self.plaatsen(r, k, richting, lengte))
        return woord if len(woord) == lengte else ""

    def alle(self, woord):
        for i in range(len(self.rooster)):
            for richting in ("BO", "LR", "OB", "RL"):
                if self.lees(*divmod(i, self.k), richting, len(woord)) == woord.upper():
                    yield *divmod(i, self.k), richting

    def zoek(self, woord):
        return next(self.alle(woord), None)

    def oplossing(self, woorden):
        weg = {
            i for w in woorden for plaats in self.alle(w) for i in self.plaatsen(*plaats, len(w))
        }
        return "".join(letter for i, letter in enumerate(self.rooster) if i not in weg)
