course: {limits: {time: 5}}
parts: [{id: double, groups: [{id: cases, cases: [{args: [3]}, {args: [5]}]}]}]
solution: |
  def double(n):
      return 2 * n
students:
  short-lived-threads:
    expect: full
    code: |
      import threading
      def double(n):
          for _ in range(2000):
              thread = threading.Thread(target=int)
              thread.start()
              thread.join()
          return 2 * n
  pool:
    expect: full
    code: |
      import multiprocessing
      def same(n):
          return n

      def double(n):
          with multiprocessing.Pool() as pool:
              return sum(pool.map(same, [n, n]))
          return 0
  pool-and-wrong:
    expect: zero
    code: |
      import multiprocessing
      def same(n):
          return n

      def double(n):
          with multiprocessing.Pool() as pool:
              return sum(pool.map(same, [n]))
          return 0
  spawned:
    expect: full
    code: |
      import multiprocessing
      def same(n):
          return n

      def double(n):
          with multiprocessing.get_context("spawn").Pool(2) as pool:
              return sum(pool.map(same, [n, n]))
          return 0
  executors:
    expect: full
    code: |
      from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
      def same(n):
          return n

      def double(n):
          with ProcessPoolExecutor() as one, ThreadPoolExecutor() as other:
              return one.submit(same, n).result() + other.submit(same, n).result()
          return 0
  manager:
    expect: full or review
    code: |
      import multiprocessing
      def double(n):
          with multiprocessing.Manager() as manager:
              return sum(manager.list([n, n]))
          return 0
  asyncio:
    expect: full
    code: |
      import asyncio
      async def both(n):
          return sum(await asyncio.gather(asyncio.sleep(0.01, n), asyncio.to_thread(int, n)))
      def double(n):
          return asyncio.run(both(n))
  deep:
    expect: full
    code: |
      import functools, sys, threading
      sys.setrecursionlimit(10**6)
      threading.stack_size(2**28)
      @functools.cache
      def down(k):
          return k and down(k - 1)
      def double(n):
          thread = threading.Thread(target=down, args=(1400,))
          thread.start()
          thread.join()
          return 2 * n + down(1400)
  nearly-too-deep:
    expect: full
    code: |
      def down(k):
          return k and down(k - 1)
      def double(n):
          return 2 * n + down(995)
  too-many-threads:
    expect: review
    says: threads
    code: |
      import threading, time
      def double(n):
          for _ in range(400):
              threading.Thread(target=time.sleep, args=(0.5,)).start()
          return 2 * n
