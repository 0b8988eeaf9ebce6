version: 1
marks:
  - {function: som, before: return n * (n + 1) // 2, after: return n * (n + 1) / 2, outside: Een kommagetal mag.}
