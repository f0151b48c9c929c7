parts: [{id: price, groups: [{id: cases, cases: [{args: [3]}]}]}]
solution: |
  def price(n):
      return f"{n} €ä"
students:
  latin-9:
    expect: full
    code: !!binary |
      IyAtKi0gY29kaW5nOiBpc28tODg1OS0xNSAtKi0KIyCk5ApkZWYgcHJpY2Uobik6CiAgICByZXR1
      cm4gZiJ7bn0gpOQiCg==
  mac:
    expect: full
    code: !!binary |
      IyEvdXNyL2Jpbi9lbnYgcHl0aG9uCiMgLSotIGNvZGluZzogbWFjLXJvbWFuIC0qLQojINuKCmRl
      ZiBwcmljZShuKToKICAgIHJldHVybiBmIntufSDbiiIK
  in-a-helper:
    expect: full
    files:
      work.py: |
        from tools import price
      tools.py: !!binary |
        IyAtKi0gY29kaW5nOiBpc28tODg1OS0xNSAtKi0KIyCk5ApkZWYgcHJpY2Uobik6CiAgICByZXR1
        cm4gZiJ7bn0gpOQiCg==
  unknown:
    expect: full
    code: |
      # -*- coding: ansi-ish -*-
      # €ä
      def price(n):
          return f"{n} €ä"
  another-sign:
    expect: zero
    code: !!binary |
      IyAtKi0gY29kaW5nOiBsYXRpbi0xIC0qLQojIKTkCmRlZiBwcmljZShuKToKICAgIHJldHVybiBm
      IntufSCk5CIK
