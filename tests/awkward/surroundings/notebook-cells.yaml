parts: [{id: double, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  def double(n):
      return 2 * n
students:
  timed-cell:
    expect: full
    code: |
      from IPython.display import display, HTML
      get_ipython().system('pip install rich')
      get_ipython().run_cell_magic('time', '', 'FACTOR = 2\n')
      def double(n):
          display(HTML('x'))
          return FACTOR * n
  wrong:
    expect: zero
    code: |
      # In[1]:
      def double(n):
          display(n)
          return n
  runs-another-notebook:
    expect: review
    says: only a notebook
    code: |
      get_ipython().run_line_magic('run', 'tools.ipynb')
      def double(n):
          return twice(n)
  display-in-a-plain-file:
    expect: review
    says: only a notebook
    code: |
      def double(n):
          display(n)
          return 2 * n
