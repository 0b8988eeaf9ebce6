"""What students read on Dodona and Gradescope, and about a teacher's own checks."""

TEXTS = {
    "check_crashed": (
        "Een controle van deze oefening liep vast op je oplossing, dus je krijgt nog geen score. "
        "Laat het je leerkracht weten.",
        "A check of this exercise broke on your solution, so you get no score yet. "
        "Tell your teacher.",
    ),
    "check_crashed_staff": (
        "Een controle van deze oefening liep vast, dus er is geen score: {why}",
        "A check of this exercise broke, so there is no score: {why}",
    ),
}
