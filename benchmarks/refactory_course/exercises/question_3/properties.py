from hypothesis import strategies as st

from judge.properties import holds


@holds("The first occurrence of each element stays")
def first_occurrences(draw, scenario):
    numbers = draw(st.sampled_from([st.integers(0, 2), st.integers(-2, 6), st.integers(-20, 20)]))
    scenario.expect(scenario.remove_extras(draw(st.lists(numbers, max_size=12))))
