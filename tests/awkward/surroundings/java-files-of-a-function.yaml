parts: [{id: word, groups: [{id: cases, visible: true, cases: [{args: [0]}, {args: [1]}]}]}]
files: {reference/work/files/lists/words.txt: "one\ntwo\n"}
solution: |
  def word(n):
      return open("lists/words.txt").read().split()[n]
students:
  as-on-windows:
    expect: full
    java: |
      import java.nio.file.*;
      class Work {
          static String word(int n) throws Exception { return Files.readAllLines(Path.of("Lists\\Words.txt")).get(n); }
      }
  another-file:
    expect: zero
    java: |
      import java.nio.file.*;
      class Work {
          static String word(int n) throws Exception { return Files.readAllLines(Path.of("Lists\\Word.txt")).get(n); }
      }
