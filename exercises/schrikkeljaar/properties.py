from hypothesis import strategies as st

from judge.properties import holds


@holds("Elk gewoon jaar", group="Gewone jaren", examples=50)
def gewone_jaren(draw, scenario):
    jaar = 100 * draw(st.integers(16, 99)) + draw(st.integers(1, 99))
    scenario.program(stdin=f"{jaar}")


@holds("Elk eeuwjaar", group="Eeuwjaren", examples=50, hint="Is het jaar deelbaar door 400?")
def eeuwjaren(draw, scenario):
    jaar = 100 * draw(st.integers(16, 99))
    scenario.program(stdin=f"{jaar}")
