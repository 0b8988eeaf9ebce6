def sort_age(people):
    return sorted(people, key=lambda person: -person[1])
