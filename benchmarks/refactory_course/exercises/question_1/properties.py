from hypothesis import strategies as st

from judge.properties import holds

numbers = st.integers(-3, 5) | st.integers(-150, 150)


@holds("The first position in a sorted sequence, which may repeat, where x fits")
def position(draw, scenario):
    sequence = sorted(draw(st.lists(numbers, max_size=8)))
    near = [element + step for element in sequence for step in (0, -1, 1)]
    x = draw(st.sampled_from(near) | numbers if near else numbers)
    scenario.expect(scenario.search(x, draw(st.sampled_from([list, tuple]))(sequence)))
