from hypothesis import strategies as st

from judge.properties import holds, sizes


@holds("The k greatest numbers, in descending order")
def greatest(draw, scenario):
    numbers = draw(st.lists(st.integers(-3, 5) | st.integers(-120, 120), max_size=10))
    scenario.expect(scenario.top_k(numbers, draw(sizes(0, len(numbers)))))
