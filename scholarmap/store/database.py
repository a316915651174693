"""A connection to Neo4j, ours or somebody else's."""

import re
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from scholarmap.model.address import Address
from scholarmap.model.errors import DatabaseError, UsageError
from scholarmap.store import tls

Row = dict[str, Any]
Transaction = neo4j.ManagedTransaction
T = TypeVar("T")

OLDEST_SERVER = (5, 26)
WRITERS = 2  # of batches: one runs its statement while the other commits

_RETRY_SECONDS, _CLUSTER_RETRY_SECONDS = 15, 60  # a cluster may have to elect a leader
_IDLE_SECONDS = 30  # firewalls and Aura drop a connection that waits while we train
_HALTING_CODES = {"Neo.DatabaseError.Transaction.TransactionLogError"}
_HALTED = "The database has encountered a critical error"


class UnconfirmedCommitError(DatabaseError):
    """The connection broke during a commit, which may or may not have happened."""


class HaltedError(DatabaseError):
    """Neo4j failed to write its files, and refuses everything until it is restarted."""


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.has_halted = False
        uri, security = tls.secured(address)
        retry_seconds = _CLUSTER_RETRY_SECONDS if uri.startswith("neo4j") else _RETRY_SECONDS
        with self.explained():
            self.driver: neo4j.Driver = address.driver or neo4j.GraphDatabase.driver(
                uri,
                auth=(address.user, address.password) if address.password else None,
                connection_timeout=10,
                max_transaction_retry_time=retry_seconds,
                liveness_check_timeout=_IDLE_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                **security,
            )
        try:
            self.version = self._checked_version()
        except BaseException:
            self.close()
            raise

    def _checked_version(self) -> str:
        # Not a retried transaction: a wrong address should fail at once.
        with self.session() as session:
            query = "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel'"
            version = str(session.run(f"{query} RETURN versions[0]").single(strict=True)[0])
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_SERVER:
            raise DatabaseError(
                f"{self.address.uri} runs Neo4j {version}, and scholarmap needs 5.26 or later."
            )
        return version

    def close(self) -> None:
        if not self.address.driver:
            self.driver.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the driver's errors into ours."""
        where = self.address.uri
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"{where} refused the user {self.address.user!r}. "
                "Check --user and the password in SCHOLARMAP_NEO4J_PASSWORD."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            in_commit = isinstance(error, exceptions.IncompleteCommit)
            raise (UnconfirmedCommitError if in_commit else DatabaseError)(
                tls.refusal(self.address, error)
                or f"Neo4j does not answer at {where} ({str(error).splitlines()[0].rstrip(':')}). "
                "Check the address and that the server runs, then run the command again."
            ) from error
        except exceptions.Neo4jError as error:
            if error.code in _HALTING_CODES or _HALTED in str(error.message):
                self.has_halted = True
                raise HaltedError(
                    f"Neo4j at {where} has halted, most likely because its disk is full. Free some "
                    "space, restart it unless it is scholarmap's own, and run the command again."
                ) from error
            raise DatabaseError(f"Neo4j says: {error.message}") from error
        except exceptions.DriverError as error:
            raise DatabaseError(f"Cannot use Neo4j at {where}: {error}") from error

    @contextmanager
    def session(self, *, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        with (
            self.explained(),
            self.driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                # In a cluster, a read then sees every write that went before it.
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                fetch_size=fetch_size,
                notifications_min_severity="OFF",  # also with the caller's driver
            ) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the query's end. Cancelling drops the connection instead.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        # The driver repeats nothing whose commit went unanswered, but a read can do no harm.
        with suppress(UnconfirmedCommitError), self.session() as session:
            return session.execute_read(rows, query, parameters)
        with self.session() as session:
            return session.execute_read(rows, query, parameters)

    def catch_up(self) -> None:
        """Make later reads see all that a cluster's leader has, also from other processes."""
        self.write("RETURN 1")

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: rows(transaction, query, parameters))

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """`work` is run again if the server asks for a retry."""
        with self.session(write=True) as session:
            return session.execute_write(work)


def borrowed(driver: object, database: str | None) -> Address:
    """Where the caller's driver leads."""
    if not isinstance(driver, neo4j.Driver):
        raise UsageError(
            "driver takes what neo4j.GraphDatabase.driver returns, or a py2neo Graph, "
            f"not {type(driver).__name__}."
        )
    try:
        server = driver.get_server_info().address
    except (exceptions.Neo4jError, exceptions.DriverError) as error:
        raise DatabaseError(f"The driver that you gave cannot connect: {error}") from error
    return Address(f"bolt://{server}", "(the driver's)", None, database, driver)


def rows(transaction: Transaction, query: str, parameters: Row) -> list[Row]:
    # Record.data() would copy every list, element by element.
    result = transaction.run(query, parameters)
    columns = result.keys()
    return [dict(zip(columns, tuple.__iter__(record), strict=True)) for record in result]
