parts: [{id: twice, groups: [{id: cases, inputs: [{int: [0, 99]}], count: 3}]}]
solution: |
  def twice(n):
      return 2 * n
students:
  python:
    expect: full
    files:
      work/counting.py: "def twice(n):\n    return 2 * n\n"
      work/test_counting.py: "import counting\n\ndef test_twice():\n    assert counting.twice(2) == 4\n"
  maven:
    expect: full
    files:
      work/pom.xml: "<project/>"
      work/src/main/java/school/Counting.java: "package school;\npublic class Counting { public static int twice(int n) { return 2 * n; } }\n"
      work/src/main/java/school/package-info.java: "package school;\n"
      work/src/test/java/school/CountingTest.java: |
        package school;
        import org.junit.jupiter.api.Test;
        class CountingTest { @Test void doubles() { Counting.twice(2); } }
