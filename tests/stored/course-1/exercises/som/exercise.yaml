version: 1
title: Som
infer: grade
examples: 10
inputs: [n from 1 to 9]
rubric: {Duidelijke namen: 2}
forbid: [sum]
deduct: {rule: 1, style: 0.25}
between_calls: false
repair: diff
groups:
  - name: Optellen
    points: 4
    partial: true
    cases: [{run: som(3)}, {run: som(5), hidden: true}]
