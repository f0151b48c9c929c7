parts:
  - id: save
    writes: [Result.txt]
    groups: [{id: cases, cases: [{args: [a.txt], files: {a.txt: "1"}}, {args: [old/a.txt], files: {a.txt: "2"}}]}]
solution: |
  def save(name):
      try:
          text = open(name).read()
      except FileNotFoundError:
          text = "nichts"
      with open("Result.txt", "w") as file:
          file.write("Größe " + text)
students:
  other-case:
    expect: full
    says: as on your own computer
    code: |
      def save(name):
          try:
              text = open(name).read()
          except FileNotFoundError:
              text = "nichts"
          with open("result.TXT", "w") as file:
              file.write("Größe " + text)
  drive:
    expect: full
    code: |
      def save(name):
          try:
              text = open(name).read()
          except FileNotFoundError:
              text = "nichts"
          with open(r"C:\Users\ada\Result.txt", "w") as file:
              file.write("Größe " + text)
  from-the-project:
    expect: full
    files:
      README.md: |
        Mine
      week3/work.py: |
        def save(name):
            try:
                text = open(name).read()
            except FileNotFoundError:
                text = "nichts"
            with open("week3/Result.txt", "w") as file:
                file.write("Größe " + text)
  in-cp1252:
    expect: full
    code: |
      def save(name):
          try:
              text = open(name).read()
          except FileNotFoundError:
              text = "nichts"
          with open("Result.txt", "w", encoding="ansi") as file:
              file.write("Größe " + text)
  with-a-bom:
    expect: full
    code: |
      def save(name):
          try:
              text = open(name).read()
          except FileNotFoundError:
              text = "nichts"
          with open("Result.txt", "w", encoding="utf-8-sig") as file:
              file.write("Größe " + text)
  another-name:
    expect: zero
    code: |
      def save(name):
          try:
              text = open(name).read()
          except FileNotFoundError:
              text = "nichts"
          with open("Results.txt", "w") as file:
              file.write("Größe " + text)
  ignores-the-folder-of-its-argument:
    expect: loses
    code: |
      def save(name):
          try:
              text = open(name.split("/")[-1]).read()
          except FileNotFoundError:
              text = "nichts"
          with open("Result.txt", "w") as file:
              file.write("Größe " + text)
  own-copy:
    expect: review
    says: same name
    files:
      data/a.txt: |
        9
      work.py: |
        def save(name):
            try:
                text = open("data/" + name).read()
            except FileNotFoundError:
                text = "nichts"
            with open("Result.txt", "w") as file:
                file.write("Größe " + text)
