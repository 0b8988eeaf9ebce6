"""What is wrong with a file as a whole."""

TEXTS = {
    "empty": ("Je bestand is leeg.", "Your file is empty."),
    "too_large": ("Je bestand is groter dan {limit}.", "Your file is larger than {limit}."),
    "not_text": ("Je bestand is geen Python-code.", "Your file is not Python code."),
    "syntax": ("Python kan je code niet lezen.", "Python cannot read your code."),
    "load": ("Je code loopt al vast bij het laden.", "Your code already fails while loading."),
    "load_time_limit": ("Je code laden duurt te lang.", "Loading your code takes too long."),
    "load_memory_limit": (
        "Je code gebruikt al bij het laden te veel geheugen.",
        "Your code already uses too much memory while loading.",
    ),
    "load_output_limit": (
        "Je code schrijft al bij het laden te veel uit.",
        "Your code already writes too much while loading.",
    ),
    "load_crash": (
        "Python stopt bij het laden van je code.",
        "Python stops while loading your code.",
    ),
    "internal": (
        "Er ging iets mis bij het testen. Dat ligt niet aan jou: verwittig je lesgever.",
        "Something went wrong while testing. It is not your fault: tell your teacher.",
    ),
}
