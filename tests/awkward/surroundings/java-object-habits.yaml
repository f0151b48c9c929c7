parts: [{id: work, class: Work, raises: [ValueError], groups: [{id: cases, visible: true, cases: [{args: [], calls: [size, empty, [parse, "1.5"], [parse, x]]}]}]}]
solution: |
  class Work:
      size, empty = 0, True
      def parse(self, text):
          return str(float(text)).replace(".", ",")
students:
  field-and-is:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          int size;
          boolean isEmpty() { return true; }
          String parse(String s) { try { return String.format("%.1f", Double.valueOf(s)); } catch (Exception e) { throw e; } }
      }
  gib-and-a-cause:
    expect: full
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          int gibSize() { return 0; }
          boolean empty = true;
          String parse(String s) { try { return String.format("%.1f", Double.valueOf(s)); } catch (Exception e) { throw new IllegalArgumentException(new IllegalStateException()); } }
      }
  private-field:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          private int size;
          boolean empty = true;
          String parse(String s) { try { return String.format("%.1f", Double.valueOf(s)); } catch (Exception e) { throw e; } }
      }
  other-exception:
    expect: zero
    java: |
      import java.io.*;
      import java.util.*;
      public class Work {
          int size;
          boolean empty = true;
          String parse(String s) { try { return String.format("%.1f", Double.valueOf(s)); } catch (Exception e) { throw new IllegalStateException(e); } }
      }
