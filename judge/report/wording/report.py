"""The fixed parts of a report."""

TEXTS = {
    "example": ("Voorbeeld uit de opgave", "Example from the statement"),
    "case": ("Test {number}", "Test {number}"),
    "hidden_case": ("Verborgen test {number}", "Hidden test {number}"),
    "expected": ("Verwachte uitvoer", "Expected output"),
    "actual": ("Jouw uitvoer", "Your output"),
    "nothing": ("(niets)", "(nothing)"),
    "also_right": ("Ook goed", "Also right"),
    "input": ("Invoer", "Input"),
    "line": ("regel {line}", "line {line}"),
    "code": ("Je oplossing", "Your solution"),
    "unconfined": (
        "Deze code is zonder sandbox uitgevoerd.",
        "This code was run without a sandbox.",
    ),
    "written": ("Rapport: {path}", "Report: {path}"),
}
