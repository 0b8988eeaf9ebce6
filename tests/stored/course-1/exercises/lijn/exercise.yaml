version: 1
title: Lijn
drawing: {margin: 3, ignore: [colour]}
groups:
  - {name: Tekenen, cases: [{run: lijn(100)}]}
