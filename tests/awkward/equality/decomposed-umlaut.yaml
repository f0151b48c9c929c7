parts: [{id: label, groups: [{id: cases, inputs: [{int: [0, 9]}], count: 3}]}]
solution: "def label(n):\n    return f'Gr\u00f6\u00dfe {n}'\n"
students:
  pasted-from-a-pdf: {expect: full, code: "def label(n):\n    return f'Gro\u0308\u00dfe {n}'\n"}
