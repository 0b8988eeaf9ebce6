title: Het dubbele
groups:
  - name: Klein
    cases:
      - {run: dubbel(2), returns: 4}
  - name: Groot
    points: 2
    cases:
      - {run: dubbel(10), returns: 20}
      - {run: dubbel(987654), returns: 1975308, hidden: true, name: Geheime naam, hint: Geheime tip}
