version: 1
marks:
  - function: kolommen
    before: return len(self.rooster[0])
    after: return len(self.rooster[-1])
    equivalent: All rows are equally long, so the last is as good as the first.
  - function: zoek
    before: "if letter == woord[0] and self.lees(rij, kolom, richting, len(woord)) == woord:"
    after: "if self.lees(rij, kolom, richting, len(woord)) == woord:"
    equivalent: Looking at the first letter only saves time, since `lees` reads that letter too.
