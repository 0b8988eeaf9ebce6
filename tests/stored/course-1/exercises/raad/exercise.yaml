version: 1
title: Raden
groups:
  - name: Een worp
    cases:
      - dialogue: gokt(terminal, 4)
        random: {between: [1, 6], gives: [4]}
        now: 2024-02-29 13:45
      - dialogue: gokt(terminal, 2)
        random: {among: [1, 2, 3, 4, 5, 6], gives: [2]}
