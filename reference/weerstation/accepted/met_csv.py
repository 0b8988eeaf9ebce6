import csv
from pathlib import Path
from statistics import fmean


def rijen(bestand):
    return list(csv.reader(Path(bestand).read_text().splitlines(), delimiter=";"))


def gemiddelde(bestand):
    return fmean(float(rij[1]) for rij in rijen(bestand))


def spreiding(bestand, verslag):
    regels = []
    for naam in sorted({rij[0] for rij in rijen(bestand)}):
        reeks = sorted(float(rij[1]) for rij in rijen(bestand) if rij[0] == naam)
        regels.append(f"{naam}: {round(reeks[-1] - reeks[0], 1)}")
    Path(verslag).write_text("\n".join(regels))
