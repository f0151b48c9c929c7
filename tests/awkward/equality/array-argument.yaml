course: {packages: [numpy]}
parts: [{id: twice, groups: [{id: cases, generate: vector, count: 3}]}]
files:
  reference/work/inputs.py: |
    import numpy as np

    def vector(rng, size):
        return (np.array([rng.randint(1, 9) for _ in range(size)]),)
solution: |
  import numpy as np

  def twice(values):
      return np.multiply(values, 2)
students:
  uses-the-array:
    expect: full
    code: |
      def twice(values):
          return values * 2
