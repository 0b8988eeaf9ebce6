version: 1
title: Zoeken
groups:
  - name: Snel
    cases:
      - growth: "1"
        budget: 10
        sizes: [4, 8, 16, 1000]
        steps: [rij = list(range(n)), laatste(rij)]
