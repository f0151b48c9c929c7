"""Keeps what each child did, by content. Trouble with the cache costs time, never a mark."""

import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from grader.errors import GraderError
from grader.execution.model import Outcome, Stop
from grader.wording import Message, message, told
from grader.writing.files import create_files, discard_file
from grader.writing.standing import obstacle

_FILE = "outcomes-1.sqlite3"
_KEPT_DAYS = 180
_MAX_REPLY = 1 << 20
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_STOPS = {str(stop): stop for stop in Stop}
_from_json = json.JSONDecoder().raw_decode
_STARTS = {"": b"SQLite format 3", "-wal": b"", "-shm": b""}
"""How the database and its companions begin, even if they are damaged further on."""
_OTHER_TABLES = "select 1 from sqlite_master where tbl_name != 'outcomes'"
_SET_UP = """
    pragma journal_mode = wal;
    pragma synchronous = normal;
    create table if not exists outcomes (
        key blob primary key, outcome blob not null, checksum integer not null, day integer not null
    );
"""


class Cache:
    def __init__(self, folder: Path | None) -> None:
        """Opens the cache in a folder. With none, nothing is kept."""
        self.warnings: dict[Message, None] = {}
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        self._today = int(time.time() // 86400)
        self._renewed = False
        if folder is not None:
            self._path = folder / _FILE
            self._open()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Outcome]:
        query = "select key, cast(outcome as blob), checksum from outcomes where key in ({})"
        with self._lock:
            if self._database is None:
                return {}
            try:
                rows = self._database.execute(query.format(",".join("?" * len(keys))), keys)
                found = rows.fetchall()
            except sqlite3.Error as error:
                self._recover(error)
                return {}
        outcomes = {}
        for key, data, checksum in found:
            # SQLite does not notice a flipped bit inside a value.
            if type(key) is type(data) is bytes and zlib.crc32(key + data) == checksum:
                stop, *rest = _from_json(data.decode())[0]
                outcomes[key] = Outcome(_STOPS[stop], *rest)
            else:
                self.warnings[message("cache_damaged", file=str(self._path))] = None
        return outcomes

    def put(self, outcomes: Iterable[tuple[bytes, Outcome]]) -> None:
        if self._database is None:
            return
        rows = [
            (key, data := json.dumps(outcome).encode(), zlib.crc32(key + data), self._today)
            for key, outcome in outcomes
            if len(outcome.reply) + len(outcome.files) <= _MAX_REPLY
        ]
        with self._lock:
            if self._database is not None:
                try:
                    with self._database:
                        self._database.executemany("replace into outcomes values (?,?,?,?)", rows)
                except sqlite3.Error as error:
                    self._recover(error)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _open(self) -> None:
        try:
            # It holds the answers, so it is neither for other users nor for git.
            self._path.parent.mkdir(0o700, exist_ok=True)
            if obstacle(self._path):
                self._warn_off(told("cache_foreign"))
                return
            with suppress(GraderError, FileExistsError):
                create_files(self._path.parent, {".gitignore": b"*\n"})
            self._database = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
            if self._database.execute(_OTHER_TABLES).fetchone():
                self._disconnect()
                self._warn_off(told("cache_foreign"))
                return
            self._database.executescript(_SET_UP)
            if self._database.execute("pragma user_version").fetchone()[0] != self._today:
                self._database.executescript(
                    f"delete from outcomes where day < {self._today - _KEPT_DAYS};"
                    f"pragma user_version = {self._today};"
                )
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self._recover(error)

    def _recover(self, error: Exception) -> None:
        self._disconnect()
        damaged = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)
        if (damaged or isinstance(error, UnicodeError)) and not self._renewed:
            self._renewed = True
            self.warnings[message("cache_damaged", file=str(self._path))] = None
            for suffix, start in _STARTS.items():
                with suppress(OSError):
                    discard_file(self._path.with_name(_FILE + suffix), partial(_begins, start))
            self._open()
        else:
            self._warn_off(str(error))

    def _warn_off(self, cause: str) -> None:
        self.warnings[message("cache_off", file=str(self._path), cause=cause)] = None

    def _disconnect(self) -> None:
        if self._database is not None:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None


def _begins(start: bytes, data: bytes) -> bool:
    return data.startswith(start)
