parts:
  - id: output
    program: true
    groups:
      - id: cases
        visible: true
        cases: [{input: data.txt, files: {data.txt: "3"}}, {input: DATA.txt, files: {data.txt: "3"}}]
solution: |
  import os
  print("Found" if input() in os.listdir() else "No such file")
students:
  takes-the-name-as-typed:
    expect: full
    java: |
      public class Work {
          public static void main(String[] args) {
              String name = new java.util.Scanner(System.in).nextLine();
              System.out.println(new java.io.File(name).exists() ? "Found" : "No such file");
          }
      }
