parts: [{id: output, program: true, groups: [{id: cases, visible: true, cases: [{input: "3"}]}]}]
solution: |
  print(int(input()) ** 2)
students:
  dialog:
    expect: review
    java: |
      public class Work {
          public static void main(String[] args) {
              int n = Integer.parseInt(javax.swing.JOptionPane.showInputDialog("Side"));
              System.out.println(n * n);
          }
      }
  dialog-caught:
    expect: review
    java: |
      public class Work {
          public static void main(String[] args) {
              try {
                  int n = Integer.parseInt(javax.swing.JOptionPane.showInputDialog("Side"));
                  System.out.println(n * n);
              } catch (Exception e) {
                  System.out.println("Not a number");
                  System.exit(1);
              }
          }
      }
  window-in-its-own-thread:
    expect: review
    java: |
      public class Work {
          public static void main(String[] args) {
              javax.swing.SwingUtilities.invokeLater(() -> new javax.swing.JFrame("Squares").setVisible(true));
          }
      }
  sound:
    expect: review
    java: |
      public class Work {
          public static void main(String[] args) throws Exception {
              javax.sound.sampled.AudioSystem.getClip();
              System.out.println(9);
          }
      }
  dialog-after-the-right-output:
    expect: full
    java: |
      public class Work {
          public static void main(String[] args) {
              int n = new java.util.Scanner(System.in).nextInt();
              System.out.println(n * n);
              javax.swing.JOptionPane.showMessageDialog(null, "Done");
          }
      }
  wrong-without-a-window:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] args) {
              try { new java.awt.Color(999, 0, 0); } catch (Exception e) { System.out.println(6); }
          }
      }
  javafx:
    expect: review
    says: javafx.application.Application
    java: |
      import javafx.application.Application;
      public class Work extends Application {
          public static void main(String[] args) { launch(args); }
      }
  library-without-an-import:
    expect: review
    says: StdOut
    java: |
      public class Work {
          public static void main(String[] args) { StdOut.println(9); }
      }
  unused-import:
    expect: full
    java: |
      import org.jetbrains.annotations.NotNull;
      public class Work {
          public static void main(String[] args) { System.out.println(9); }
      }
  typo-in-an-import:
    expect: zero
    java: |
      import jav.util.Scanner;
      public class Work {
          public static void main(String[] args) { System.out.println(new Scanner(System.in).nextInt()); }
      }
  typos-and-a-forgotten-import:
    expect: zero
    java: |
      public class Work {
          public static void main(String[] args) {
              Scanner reader = new Scanner(System.in);
              Sytem.out.println(Mth.pow(Reader.nextInt(), 2));
              system.out.println();
          }
      }
  unused-import-of-java-8:
    expect: full
    java: |
      import sun.security.util.Length;
      public class Work {
          public static void main(String[] args) { System.out.println(9); }
      }
  another-program:
    expect: review
    says: another program
    java: |
      public class Work {
          public static void main(String[] args) throws Exception {
              new ProcessBuilder("notepad.exe").start();
              System.out.println(9);
          }
      }
