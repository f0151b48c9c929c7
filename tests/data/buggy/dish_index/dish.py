def spin(g):
    for _ in range(4):
        columns = ["".join(c) for c in zip(*g)]
        g = []
        for c in columns:
            while ".O" in c:
                c = c.replace(".O", "O.")
            g.append(c[::-1])
    return tuple(g)


def part_two(text):
    g = tuple(text.split())
    seen = {}
    for i in range(1000):
        g = spin(g)
        if g in seen:
            for _ in range((1000000000 - i) % (i - seen[g])):
                g = spin(g)
            break
        seen[g] = i
    return sum(g[r].count("O") * (len(g) - r) for r in range(len(g)))
