"""Lists of letters that `oplossing` changes, and a search from the other corner."""


class Woordzoeker:
    def __init__(self, r, k, s):
        if len(s) < r * k:
            raise AssertionError("te weinig letters opgegeven")
        self.r, self.k = r, k
        self.rooster = [[s[i * k + j].upper() for j in range(k)] for i in range(r)]

    def rijen(self):
        return self.r

    def kolommen(self):
        return self.k

    def __str__(self):
        return "\n".join("".join(rij) for rij in self.rooster)

    def stap(self, r, k, richting):
        r += (richting == "BO") - (richting == "OB")
        k += (richting == "LR") - (richting == "RL")
        return r, k

    def lees(self, r, k, richting, lengte):
        woord = ""
        while len(woord) < lengte:
            if r not in range(self.r) or k not in range(self.k):
                return ""
            woord += self.rooster[r][k]
            r, k = self.stap(r, k, richting)
        return woord

    def zoek(self, woord):
        for richting in ("OB", "BO", "RL", "LR"):
            for k in reversed(range(self.k)):
                for r in reversed(range(self.r)):
                    if self.lees(r, k, richting, len(woord)).lower() == woord.lower():
                        return (r, k, richting)

    def oplossing(self, woorden):
        for woord in woorden:
            if self.zoek(woord) is not None:
                r, k, richting = self.zoek(woord)
                for _ in woord:
                    self.rooster[r][k] = self.rooster[r][k].lower()
                    r, k = self.stap(r, k, richting)
        return "".join(letter for letter in str(self) if letter.isupper())
