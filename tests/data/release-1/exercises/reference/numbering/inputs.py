import random


def poem(rng: random.Random, size: int) -> dict[str, dict[str, str]]:
    lines = (" ".join(rng.choices(["sun", "sea", "sky"], k=rng.randint(0, 4))) for _ in range(size))
    return {"files": {"poem.txt": "\n".join(lines)}}
