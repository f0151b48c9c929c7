parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "3"}, {input: "5"}]}]}]
solution: |
  print(360 // int(input()))
students:
  also-draws:
    expect: full or review
    code: |
      import tkinter
      n = int(input())
      window = tkinter.Tk()
      print(360 // n)
  dialog:
    expect: review
    java: |
      import javax.swing.JOptionPane;
      public class Work {
          public static void main(String[] args) {
              System.out.println(360 / Integer.parseInt(JOptionPane.showInputDialog("Corners?")));
          }
      }
