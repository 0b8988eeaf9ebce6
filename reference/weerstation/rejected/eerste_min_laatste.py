def lees(bestand):
    with open(bestand, encoding="utf-8") as regels:
        velden = [regel.split(";") for regel in regels]
    return [(station, float(graden)) for station, graden in velden]


def gemiddelde(bestand):
    temperaturen = [graden for _, graden in lees(bestand)]
    return sum(temperaturen) / len(temperaturen)


def spreiding(bestand, verslag):
    per_station = {}
    for station, graden in lees(bestand):
        per_station.setdefault(station, []).append(graden)
    with open(verslag, "w", encoding="utf-8") as uit:
        for station, reeks in sorted(per_station.items()):
            print(f"{station}: {abs(reeks[0] - reeks[-1]):.1f}", file=uit)
