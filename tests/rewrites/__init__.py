"""Ways to rewrite a solution that keep its behaviour."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Work:
    task: str
    kind: str
    """"puzzle", "program" or "function". A class counts as a function."""
    names: tuple
    """What the task calls."""
    aliases: tuple
    entry: str
    code: str
    beside: dict = field(default_factory=dict)
    """Further files, by their path from the entry's folder."""
    folder: str = ""

    def files(self):
        files = {self.entry: self.code, **self.beside}
        return {self.folder + name: code for name, code in files.items()}

    def changed(self, code=None, beside=(), **fields):
        return replace(self, code=code or self.code, beside=self.beside | dict(beside), **fields)


def other_folder(work, rng):
    return work.changed(folder=rng.choice(("src/", "Abgabe 3/", f"{work.task}/", "work/final/")))


def notes_and_backups(work, rng):
    stem, _, suffix = work.entry.rpartition(".")
    draft = work.code[: len(work.code) // 2]
    backup = rng.choice((f"{work.entry}.bak", f"old/{work.entry}", f"{stem}_old.{suffix}"))
    return work.changed(beside={"notes.txt": "Took me 3 hours.\n", backup: draft})
