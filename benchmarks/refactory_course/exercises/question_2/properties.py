from hypothesis import strategies as st

from judge.properties import holds

months = st.sampled_from(["May", "June", "July", "March"])
days = st.sampled_from(["1", "2", "12", "21", "30"])
birthdays = st.lists(st.tuples(months, days), unique=True, min_size=1, max_size=8).map(tuple)


@holds("A day is unique when one birthday has it", examples=150)
def day(draw, scenario):
    scenario.expect(scenario.unique_day(draw(days), draw(birthdays)))


@holds("A month is unique when one birthday has it", examples=150)
def month(draw, scenario):
    scenario.expect(scenario.unique_month(draw(months), draw(birthdays)))


@holds("A month contains a unique day")
def contains(draw, scenario):
    scenario.expect(scenario.contains_unique_day(draw(months), draw(birthdays)))
