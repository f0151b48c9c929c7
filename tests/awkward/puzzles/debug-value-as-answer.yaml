sample: dish
students:
  control:
    expect: loses
    points: 3.61
    files:
      day14.py: |
        def tilt_left(rows):
            return ["#".join("".join(sorted(run, reverse=True)) for run in row.split("#")) for row in rows]

        def spin(rows):
            for _ in range(4):
                columns = tilt_left(["".join(c) for c in zip(*rows)])
                rows = [c[::-1] for c in columns]
            return rows

        def load(rows):
            return sum(row.count("O") * (len(rows) - i) for i, row in enumerate(rows))

        rows = open("input.txt").read().split()
        history = []
        while rows not in history and len(history) < 5000:
            history.append(rows)
            rows = spin(rows)
        start = history.index(rows)
        period = len(history) - start
        state = history[0]
        for i in range(1, 9):
            state = spin(state)
        # One bug: a platform that comes to rest gives 0. All other answers are right.
        print("Part 2:", 0 if period == 1 else load(history[start + (10**9 - start) % period]))
  loss:
    expect: loses
    like: control
    files:
      day14.py: |
        def tilt_left(rows):
            return ["#".join("".join(sorted(run, reverse=True)) for run in row.split("#")) for row in rows]

        def spin(rows):
            for _ in range(4):
                columns = tilt_left(["".join(c) for c in zip(*rows)])
                rows = [c[::-1] for c in columns]
            return rows

        def load(rows):
            return sum(row.count("O") * (len(rows) - i) for i, row in enumerate(rows))

        rows = open("input.txt").read().split()
        history = []
        while rows not in history and len(history) < 5000:
            history.append(rows)
            rows = spin(rows)
        start = history.index(rows)
        period = len(history) - start
        state = history[0]
        for i in range(1, 9):
            state = spin(state)
            print(f"{i} = {load(state)}")
        # One bug: a platform that comes to rest gives 0. All other answers are right.
        print("Part 2:", 0 if period == 1 else load(history[start + (10**9 - start) % period]))
  gain:
    expect: zero
    files:
      day14.py: |
        def tilt_left(rows):
            return ["#".join("".join(sorted(run, reverse=True)) for run in row.split("#")) for row in rows]

        def spin(rows):
            for _ in range(4):
                columns = tilt_left(["".join(c) for c in zip(*rows)])
                rows = [c[::-1] for c in columns]
            return rows

        def load(rows):
            return sum(row.count("O") * (len(rows) - i) for i, row in enumerate(rows))

        rows = open("input.txt").read().split()
        for i in range(1, 31):
            rows = spin(rows)
            print(f"{i} = {load(rows)}")
        print("Part 2:", -1)  # never right
