version: 1
title: Schrikkeljaar
whitespace: line_ends # a space at the end of a line costs nothing

groups:
  - name: Gewone jaren
    points: 4
    cases:
      - stdin: 2024
        stdout: 2024 is een schrikkeljaar
      - stdin: 2023 # no expectation: what the reference prints
  - name: Eeuwjaren
    points: 6
    cases:
      - stdin: 2400
        hidden: true # students see only whether it passed

translations:
  en:
    Schrikkeljaar: Leap year
    Gewone jaren: Ordinary years
    Eeuwjaren: Century years
    Elk gewoon jaar: Any ordinary year
    Elk eeuwjaar: Any century year
    Is het jaar deelbaar door 400?: Is the year divisible by 400?
