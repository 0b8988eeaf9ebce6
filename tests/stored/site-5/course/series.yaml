series:
  - {name: week, deadline: 2999-01-01, exercises: [dubbel, taak]}
  - {name: toets, opens: 2020-01-01, deadline: 2020-01-02, exam: true, exercises: [vraag]}
