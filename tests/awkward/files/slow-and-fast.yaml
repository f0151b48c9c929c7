course: {limits: {time: 0.3}}
parts: [{id: total, groups: [{id: cases, cases: [{args: [3]}, {args: [10]}, {args: [100000000]}]}]}]
solution: &fast "def total(n):\n    return n * (n + 1) // 2\n"
students:
  both-right:
    expect: full
    files:
      work_formula.py: *fast
      work_loop.py: "def total(n):\n    return sum(i for i in range(n + 1))\n"
  one-wrong:
    expect: review
    files:
      work_formula.py: *fast
      work_loop.py: "def total(n):\n    return sum(i for i in range(min(n, 5) + 1))\n"
