def command_line(rng, size):
    lines = "".join(f"line {rng.randint(1, 99)}\n" for _ in range(size))
    return {"argv": [rng.randint(0, size + 1), "notes.txt"], "files": {"notes.txt": lines}}
