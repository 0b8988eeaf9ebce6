version: 1
title: Programmeren in Python
language: nl
timezone: Europe/Brussels
seed: 2026 # another number gives other generated tests

limits:
  time: 1 # CPU seconds for one test
  total_time: 30 # CPU seconds for one submission
  memory: 256 # MB

packages: [] # what students may import beyond the standard library, such as numpy

defaults:
  examples: 100 # generated tests per property

mutants:
  threshold: 100 # the percentage that `judge check --mutants` must kill
