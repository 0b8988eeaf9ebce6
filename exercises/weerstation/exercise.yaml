version: 1
title: Weerstation
whitespace: end # the last newline of the file is free

groups:
  - name: gemiddelde
    points: 4
    cases:
      - name: Eén meting
        files: { vorst.txt: "Spa;-3.5\n" }
        run: gemiddelde('vorst.txt')
        returns: -3.5

  - name: spreiding
    points: 5
    cases:
      - name: Een bestaand verslag wordt overschreven
        files:
          juli.txt: |
            Eelde;9.5
            Eelde;21.0
          verslag.txt: oud
        run: spreiding('juli.txt', 'verslag.txt')
        writes:
          verslag.txt: "Eelde: 11.5"

translations:
  en:
    Weerstation: Weather station
    Eén meting: One measurement
    Een bestaand verslag wordt overschreven: An existing report is overwritten
    Het gemiddelde van alle metingen: The mean of all measurements
    Eén regel per station: One line per station
