def gokt(terminal, worp):
    terminal.type(worp)
    terminal.expect("Juist", among=["Juist", "Fout"])
