from pathlib import Path

lines = Path("poem.txt").read_text().splitlines()
Path("numbered.txt").write_text("\n".join(f"{n + 1}: {lines[n]}" for n in range(len(lines))))
