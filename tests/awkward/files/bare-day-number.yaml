sample: pebbles
students:
  student:
    expect: full
    files:
      11/11.py: |
        from functools import cache

        @cache
        def count(n, left):
            if left == 0:
                return 1
            s = str(n)
            if n == 0 or len(s) % 2:
                return count(n * 2024 or 1, left - 1)
            return count(int(s[:len(s) // 2]), left - 1) + count(int(s[len(s) // 2:]), left - 1)

        for blinks in 25, 75:
            print(sum(count(int(n), blinks) for n in open("input.txt").read().split()))
