from hypothesis import strategies as st

from judge.properties import holds

stations = st.sampled_from(["Ukkel", "De Bilt", "Spa", "Den Helder", "Oostende"])
tienden = st.integers(-200, 400)
metingen = st.lists(st.tuples(stations, tienden), min_size=1, max_size=10)


def schrijf_metingen(draw, scenario):
    regels = [f"{station};{waarde / 10}\n" for station, waarde in draw(metingen)]
    scenario.files({"data.txt": "".join(regels)})


@holds("Het gemiddelde van alle metingen", group="gemiddelde", examples=50)
def gemiddelde(draw, scenario):
    schrijf_metingen(draw, scenario)
    scenario.expect(scenario.gemiddelde("data.txt"))


@holds("Eén regel per station", group="spreiding", examples=50)
def spreiding(draw, scenario):
    schrijf_metingen(draw, scenario)
    scenario.expect(scenario.spreiding("data.txt", "uit.txt"))  # also compares what it writes
