version: 1
title: Kassa
files: [kassa.py, prijzen.py]
module: kassa
suites:
  - {file: controle.py, per: file, points: 2, hidden: false}
