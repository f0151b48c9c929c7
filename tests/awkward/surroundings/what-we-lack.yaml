course: {limits: {time: 0.3}}
parts: [{id: double, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  def double(n):
      return 2 * n
students:
  window:
    expect: review
    says: opens a window
    code: |
      import tkinter
      def double(n):
          tkinter.Tk()
          return 2 * n
  window-caught:
    expect: review
    says: opens a window
    code: |
      def double(n):
          try:
              import turtle
              turtle.forward(n)
          except Exception:
              return None
          return 2 * n
  window-after-the-function:
    expect: review
    says: opens a window
    code: |
      def double(n):
          return FACTOR * n
      import tkinter
      FACTOR = tkinter.IntVar(tkinter.Tk(), 2).get()
  window-and-right:
    expect: full
    code: |
      def double(n):
          return 2 * n
      import tkinter
      tkinter.Tk().mainloop()
  window-then-too-slow:
    expect: review
    says: opens a window
    code: |
      import time
      def double(n):
          try:
              import tkinter
              tkinter.Tk()
          except Exception:
              while time.process_time() < 5:
                  pass
          return 2 * n
  socket-caught:
    expect: review
    says: use the network
    code: |
      import socket
      def double(n):
          try:
              socket.socket().close()
          except OSError:
              return 0
          return 2 * n
  another-program:
    expect: review
    says: another program
    code: |
      import subprocess
      def double(n):
          return int(subprocess.run(["no-such-calculator"]).returncode)
  another-program-and-right:
    expect: full
    code: |
      import os
      def double(n):
          os.system("true")
          return 2 * n
  module-caught:
    expect: review
    says: colorama
    code: |
      try:
          import colorama
      except ImportError:
          exit()
      def double(n):
          return 2 * n
  module-caught-and-right:
    expect: full
    code: |
      try:
          import colorama
      except ImportError:
          pass
      def double(n):
          return 2 * n
  windows-only:
    expect: review
    says: only Windows
    code: |
      import ctypes
      ctypes.windll.kernel32.SetConsoleTitleW('x')
      def double(n):
          return 2 * n
  long-wait:
    expect: review
    says: while it waited
    code: |
      import time
      def double(n):
          if n == 3:
              time.sleep(8)
          return 2 * n
  plainly-wrong:
    expect: zero
    code: |
      import os, socket, subprocess, random
      def double(n):
          return n
