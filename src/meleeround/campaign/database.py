"""Opening the campaign file, its transactions, and what to tell a GM when the disk says no."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from meleeround.errors import Refusal

FORMAT = 1
_APPLICATION_ID = 0x4D454C45  # "MELE"
_SMALLEST_DATABASE = 512
_PATIENCE = 20  # seconds to wait for another writer

# The default rollback journal keeps a campaign in one file, which a GM can copy; a write-ahead log would not.
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE cells (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE sheets (digest TEXT PRIMARY KEY, sheet TEXT NOT NULL)",
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY, number INTEGER NOT NULL, batch INTEGER NOT NULL, replaced_by INTEGER,
        rewinds_to INTEGER, fight INTEGER NOT NULL, recipe BLOB NOT NULL, events BLOB NOT NULL, changes BLOB NOT NULL
    )""",
    "CREATE INDEX journal_by_fight ON journal (fight, id)",
    "CREATE INDEX journal_by_number ON journal (number, id)",
)


class StorageError(Refusal):
    """The campaign file cannot be read or written. It is left as it was."""


def default_path() -> Path:
    if named := os.environ.get("MELEE_CAMPAIGN"):
        return Path(named)
    from platformdirs import user_data_path

    return user_data_path("meleeround", appauthor=False) / "campaign.melee"


class Database:
    """Each transaction has a connection of its own, so threads and processes can share one file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A campaign that does not exist yet reads as an empty one, and is not made."""
        with self._explained():
            if self._size():
                with closing(self._connect("rw")) as connection:
                    connection.execute("BEGIN")
                    if self._is_campaign(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
                _make_tables(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is kept if the block ends normally, and none of it otherwise."""
        with self._explained():
            if self._size() is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            elif not self.path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
                raise self._read_only()
            with closing(self._connect("rwc")) as connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._is_campaign(connection):
                    _make_tables(connection)
                yield connection
                if connection.in_transaction:
                    connection.execute("COMMIT")

    def exists(self) -> bool:
        with self._explained():
            return bool(self._size())

    def copy_to(self, target: Path) -> None:
        """A consistent copy, even while others write. It appears whole or not at all."""
        partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
        with self.reading() as source, Database(target)._explained():
            try:
                with closing(sqlite3.connect(partial)) as copy:
                    source.backup(copy)
                partial.replace(target)
            finally:
                with suppress(OSError):
                    partial.unlink()

    def _size(self) -> int | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        # SQLite would take a very short file for an empty database, and write over it.
        if not stat.S_ISREG(found.st_mode) or 0 < found.st_size < _SMALLEST_DATABASE:
            raise self._foreign()
        return found.st_size

    def _connect(self, mode: str) -> sqlite3.Connection:
        # as_uri would put a Windows share's server where SQLite refuses one.
        uri = self.path.absolute().as_uri().replace("file://", "file:////", self.path.drive.startswith("\\\\"))
        return sqlite3.connect(f"{uri}?mode={mode}", uri=True, isolation_level=None, timeout=_PATIENCE)

    def _is_campaign(self, connection: sqlite3.Connection) -> bool:
        """False for a database with nothing in it yet."""
        application, version = (
            connection.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            if application or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise self._foreign()
            return False
        if version > FORMAT:
            newer = f"{self.path} is in campaign format {version}, from a newer Melee Round; this one reads {FORMAT}."
            raise StorageError(f"{newer} Update the program.")
        return True

    def _foreign(self) -> StorageError:
        return StorageError(f"{self.path} is not a Melee Round campaign, and is left alone. Choose another --campaign.")

    def _read_only(self) -> StorageError:
        return StorageError(f"{self.path} or its folder is read-only, so nothing was changed. Allow writing to it.")

    def damaged(self, detail: object) -> StorageError:
        return StorageError(f"{self.path} is damaged ({detail}), and is left as it is. Go back to a backup.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Cannot use {self.path}: {error.strerror}. Nothing was changed.") from None
        except sqlite3.Error as error:
            cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
            unchanged = "Nothing was changed."
            if cause in ("FULL", "IOERR"):
                raise StorageError(f"Cannot write {self.path}: the disk is full or failing. {unchanged}") from None
            if cause in ("BUSY", "LOCKED"):
                raise StorageError(f"Another program is holding {self.path}. {unchanged} Try again.") from None
            if cause == "CANTOPEN":
                raise StorageError(f"Cannot open {self.path}. Check its folder and permissions. {unchanged}") from None
            if cause in ("READONLY", "PERM"):
                raise self._read_only() from None
            raise (self._foreign() if cause == "NOTADB" else self.damaged(error)) from None


def _make_tables(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
