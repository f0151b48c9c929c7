parts: [{id: double, groups: [{id: cases, inputs: [{int: [0, 99]}], count: 3}]}]
solution: |
  def double(n):
      return 2 * n
students:
  saved-as-script:
    expect: full
    code: |
      # In[1]:
      get_ipython().run_line_magic("load_ext", "autoreload")

      # In[2]:
      def double(n):
          return 2 * n

      display(double(2))
