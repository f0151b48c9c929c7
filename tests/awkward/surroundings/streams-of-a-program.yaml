parts: [{id: output, program: true, groups: [{id: cases, cases: [{input: "3"}, {input: "5"}]}]}]
solution: |
  n = int(input())
  print("Größe", 2 * n)
students:
  reconfigured:
    expect: full
    code: |
      import sys
      sys.stdout.reconfigure(encoding="utf-8", write_through=False, line_buffering=False)
      sys.stdin.reconfigure(encoding="utf-8")
      n = int(input())
      print("Größe", 2 * n)
  rewrapped-and-collected:
    expect: full
    code: |
      import gc, io, sys
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
      gc.collect()
      n = int(input())
      print("Größe", 2 * n)
  rewrapped-and-wrong:
    expect: zero
    code: |
      import io, sys
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
      n = int(input())
      print("Größe", 3 * n)
  rewrapped-for-windows:
    expect: full
    code: |
      import io, sys
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="cp1252")
      n = int(input())
      print("Größe", 2 * n)
  detached:
    expect: full
    code: |
      import codecs, sys
      sys.stdout = codecs.getwriter("utf-8")(sys.stdout.detach())
      n = int(input())
      print("Größe", 2 * n)
  descriptors:
    expect: full
    code: |
      out = open(1, "w")
      out.write(f"Größe {2 * int(open(0).read())}\n")
  descriptor-closed:
    expect: full
    code: |
      with open(1, "w") as out:
          print("Größe", 2 * int(open("/dev/stdin").read()), file=out)
  buffers:
    expect: full
    code: |
      import sys
      assert (sys.stdout.fileno(), sys.stderr.fileno(), sys.stdin.isatty()) == (1, 2, False)
      sys.stdout.buffer.write(f"Größe {2 * int(sys.stdin.buffer.readline())}\n".encode())
  logs:
    expect: full
    code: |
      import logging
      logging.warning("starting")
      n = int(input())
      print("Größe", 2 * n)
  dresses-the-console:
    expect: full
    code: |
      import os, subprocess
      os.system("cls")
      os.system("clear")
      subprocess.run("cls", shell=True, check=True)
      width = os.get_terminal_size().columns
      n = int(input())
      print("Größe", 2 * n)
      os.system("pause")
  dresses-and-is-wrong:
    expect: zero
    code: |
      import os
      os.system("cls")
      n = int(input())
      print("Größe", 3 * n)
      os.system("pause >nul")
  any-key:
    expect: full
    code: |
      import msvcrt, subprocess, winsound
      n = int(input())
      print("Größe", 2 * n)
      winsound.Beep(440, 100)
      msvcrt.getch()
  beeps-and-is-wrong:
    expect: zero
    code: |
      import winsound
      winsound.Beep(440, 100)
      n = int(input())
      print("Größe", 3 * n)
  reads-keys:
    expect: review
    says: single keys
    code: |
      import msvcrt
      print("Größe", 2 * int(msvcrt.getch()))
  pauses:
    expect: full
    code: |
      from time import sleep, time
      start = time()
      for _ in range(20):
          sleep(1)
      assert time() - start > 19
      n = int(input())
      print("Größe", 2 * n)
  pauses-and-is-wrong:
    expect: zero
    code: |
      import time
      for _ in range(20):
          time.sleep(1)
      n = int(input())
      print("Größe", 3 * n)
  german:
    expect: full
    code: |
      import locale
      locale.setlocale(locale.LC_ALL, "German_Germany.1252")
      n = int(input())
      print("Größe", 2 * n)
  german-numbers:
    expect: review
    says: locale
    code: |
      import locale
      locale.setlocale(locale.LC_ALL, "German_Germany.1252")
      print("Größe", locale.atoi(input()) * int(locale.atof("2,0")))
  exits-before-its-thread:
    expect: full
    code: |
      import sys, threading, time
      def work():
          time.sleep(0.05)
          print("Größe", 2 * int(input()))
      threading.Thread(target=work).start()
      sys.exit(1)
