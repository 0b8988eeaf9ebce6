version: 1
series:
  - name: week-1
    title: Lussen
    text: Veel *succes*.
    opens: 2025-01-06
    deadline: 2025-01-10 17:00
    exercises: {som: 2, zoek: 0.5}
    late: {penalty: 10, per: day}
    classes:
      5B: {opens: 2025-01-07, deadline: 2025-01-13}
  - name: examen
    opens: 2025-06-02 09:00
    deadline: 2025-06-02 12:00
    exercises: [kassa]
    exam: {attempts: 3}
