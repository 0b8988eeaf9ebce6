def unique_day(day, birthdays):
    return [d for _, d in birthdays].count(day) == 1


def unique_month(month, birthdays):
    return [m for m, _ in birthdays].count(month) == 1


def contains_unique_day(month, birthdays):
    return any(m == month and unique_day(d, birthdays) for m, d in birthdays)
