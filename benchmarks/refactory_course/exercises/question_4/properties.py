from hypothesis import strategies as st

from judge.properties import holds

person = st.tuples(st.sampled_from("MF"), st.integers(1, 110))


@holds("Older people come first")
def by_age(draw, scenario):
    people = draw(st.lists(person, unique_by=lambda someone: someone[1], max_size=9))
    scenario.expect(scenario.sort_age(people))
