"""Has no attribute `rooster`."""

STAPPEN = {"LR": (0, 1), "RL": (0, -1), "BO": (1, 0), "OB": (-1, 0)}


class Woordzoeker:
    def __init__(self, r, k, letters):
        assert len(letters) >= r * k, "te weinig letters opgegeven"
        letters = letters.upper()
        self.grid = [letters[rij * k : (rij + 1) * k] for rij in range(r)]

    def rijen(self):
        return len(self.grid)

    def kolommen(self):
        return len(self.grid[0])

    def __str__(self):
        return "\n".join(self.grid)

    def cellen(self, rij, kolom, richting, lengte):
        dr, dk = STAPPEN[richting]
        return [(rij + i * dr, kolom + i * dk) for i in range(lengte)]

    def lees(self, rij, kolom, richting, lengte):
        cellen = self.cellen(rij, kolom, richting, lengte)
        r, k = cellen[-1]
        if not (0 <= r < self.rijen() and 0 <= k < self.kolommen()):
            return ""
        return "".join(self.grid[r][k] for r, k in cellen)

    def zoek(self, woord):
        woord = woord.upper()
        for rij, letters in enumerate(self.grid):
            for kolom, letter in enumerate(letters):
                for richting in STAPPEN:
                    if letter == woord[0] and self.lees(rij, kolom, richting, len(woord)) == woord:
                        return rij, kolom, richting
        return None

    def oplossing(self, woorden):
        gebruikt = set()
        for woord in woorden:
            plaats = self.zoek(woord)
            if plaats:
                gebruikt.update(self.cellen(*plaats, len(woord)))
        return "".join(
            letter
            for rij, letters in enumerate(self.grid)
            for kolom, letter in enumerate(letters)
            if (rij, kolom) not in gebruikt
        )
