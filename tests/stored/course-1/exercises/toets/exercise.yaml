version: 1
title: Zelf testen
module: teken
student_tests: {points: 2, mutants: false}
