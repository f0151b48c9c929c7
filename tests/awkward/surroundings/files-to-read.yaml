course: {packages: [numpy]}
parts: [{id: total, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
files: {reference/work/files/Prices.csv: "3\n4\n", reference/work/files/data/More.txt: "3\n4\n"}
solution: |
  def total(n):
      return n * sum(map(int, open("Prices.csv")))
students:
  backslash:
    expect: full
    says: as on your own computer
    code: |
      def total(n):
          return n * sum(map(int, open("Data\\more.TXT")))
  drive:
    expect: full
    code: |
      def total(n):
          return n * sum(map(int, open(r"C:\Users\ada\week3\prices.csv")))
  mac:
    expect: full
    code: |
      from pathlib import Path
      def total(n):
          return n * sum(map(int, Path("/Users/ada/week3/data/More.txt").read_text().split()))
  joined:
    expect: full
    code: |
      import os
      def total(n):
          return n * sum(map(int, open(os.path.dirname(__file__) + "\\prices.csv")))
  asks-first:
    expect: full
    code: |
      import os
      from pathlib import Path
      def total(n):
          return n * sum(map(int, open("prices.csv") if os.path.isfile("PRICES.csv") and Path("prices.csv").exists() else []))
  lists:
    expect: full
    code: |
      import os
      def total(n):
          return n * sum(map(int, open("DATA\\" + os.listdir(".\\DATA")[0])))
  globs:
    expect: full
    code: |
      import glob
      def total(n):
          return n * sum(map(int, open(glob.glob("data\\*.txt")[0])))
  changes-folder:
    expect: full
    code: |
      import os
      os.chdir("C:/Users/ada/week3")
      def total(n):
          return n * sum(map(int, open("Prices.csv")))
  numpy:
    expect: full
    code: |
      import numpy
      def total(n):
          return n * sum(map(int, numpy.loadtxt("D:\\uni\\prices.csv")))
  from-the-project:
    expect: full
    files:
      README.md: |
        Mine
      week3/work.py: |
        def total(n):
            return n * sum(map(int, open("week3/Prices.csv")))
  own-file-in-the-project:
    expect: full
    files:
      mine/own.txt: |
        7
      src/work.py: |
        def total(n):
            return n * sum(map(int, open("mine/own.txt")))
  own-file-in-cp1252:
    expect: full
    files:
      own.txt: !!binary |
        R3L232UK
      work.py: |
        from pathlib import Path
        def total(n):
            return n * sum(map(int, [2 + Path("own.txt").read_text().index("e") + open("own.txt").read().count("ö")]))
  makes-a-backup:
    expect: full
    code: |
      import os, shutil
      os.mkdir("old")
      assert not os.path.exists("old/Prices.csv")
      shutil.copy("Prices.csv", "old")
      def total(n):
          return n * sum(map(int, open("old/Prices.csv")))
  a-guess-gets-in-the-way:
    expect: review
    says: which file a path
    code: |
      import os
      def total(n):
          return n * sum(map(int, [] if os.path.exists("old/Prices.csv") else open("Prices.csv")))
  another-name:
    expect: zero
    code: |
      def total(n):
          return n * sum(map(int, open("C:\\Users\\ada\\price.csv")))
  found-and-wrong:
    expect: zero
    code: |
      def total(n):
          return n * sum(map(int, list(open("prices.csv"))[1:]))
