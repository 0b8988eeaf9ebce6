"""What probably causes a failure."""

TEXTS = {
    "author": ("{text}", "{text}"),
    "depends_on_others": (
        "Deze test faalt niet altijd. Hangt je code af van het toeval, of van eerdere tests?",
        "This test does not always fail. Does your code depend on chance, or on earlier tests?",
    ),
}
