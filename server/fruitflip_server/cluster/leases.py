"""The nodes' leases. PostgreSQL's row locks and its clock decide everything, so the nodes never negotiate."""

from contextlib import suppress
from enum import IntEnum

from sqlalchemy import Connection, case, select, update

from fruitflip_server.cluster.jobs import Locate, RemoteNode
from fruitflip_server.core.lobby.lists import NodeStatus
from fruitflip_server.core.persistence.jobs import Lease
from fruitflip_server.store.schema import holders, nodes, places
from fruitflip_server.store.statements import NOW, insert_for
from fruitflip_shared.protocol.constants import STALE_SECONDS
from fruitflip_shared.record import MalformedError, convert, pack, unpack_array

LEASE_SECONDS = 4
LAPSE_SECONDS = 2  # A node that is silent for longer is not sent players, and for a while ends no leases.
ORPHAN_SECONDS = 15  # After this, a player whose seat no node has taken over may play elsewhere.


class State(IntEnum):
    """The state of a lease. It only moves forward."""

    LIVE = 0
    GONE = 1  # The lease has run out, or was given up. Its rooms can be taken over.
    CLEARED = 2  # Its rooms have all been taken. The row stays, so that the node can never write again.


def renew(connection: Connection, lease: Lease, status: NodeStatus | None = None) -> bool:
    """Renew a lease, and tell whether it is still valid. Nobody can end it before this transaction ends."""
    has_lapsed = NOW - nodes.c.renewed_at > LAPSE_SECONDS
    news = {"renewed_at": NOW} | ({} if status is None else {"bulletin": pack(status)})
    statement = (
        insert_for(connection, nodes)
        .values(id=lease.node, url=lease.url, state=State.LIVE, steady_since=NOW, **news)
        .on_conflict_do_update(
            index_elements=nodes.primary_key,
            set_={"steady_since": case((has_lapsed, NOW), else_=nodes.c.steady_since), **news},
            where=nodes.c.state == State.LIVE,
        )
    )
    return connection.scalar(statement.returning(nodes.c.id)) is not None


def set_state(connection: Connection, node: str, state: State) -> None:
    """End a lease, or record that none of its rooms are left."""
    connection.execute(update(nodes).where(nodes.c.id == node).values(state=state))


def end_earlier_runs(connection: Connection, url: str) -> None:
    """End the lease of an earlier node with this URL, without waiting for that lease to run out."""
    connection.execute(
        update(nodes).where(nodes.c.url == url, nodes.c.state == State.LIVE).values(state=State.GONE)
    )


def end_expired(connection: Connection, lease: Lease) -> None:
    """End the leases that have run out, unless the cause may be that the database itself was down."""
    own = nodes.alias("own")
    is_steady = (
        select(NOW - own.c.steady_since >= LEASE_SECONDS).where(own.c.id == lease.node).scalar_subquery()
    )
    expired = select(nodes.c.id).where(
        nodes.c.state == State.LIVE, NOW - nodes.c.renewed_at > LEASE_SECONDS, is_steady
    )
    connection.execute(
        update(nodes)
        .where(nodes.c.id.in_(expired.with_for_update(skip_locked=True)))
        .values(state=State.GONE)
    )


def lock_gone(connection: Connection) -> list[str]:
    """Lock and name the nodes whose rooms can be taken over. Skip any that another node has locked."""
    gone = select(nodes.c.id).where(nodes.c.state == State.GONE).order_by(nodes.c.renewed_at.desc())
    return list(connection.scalars(gone.with_for_update(skip_locked=True)))


def read_other_nodes(connection: Connection, lease: Lease) -> list[RemoteNode]:
    """Read the other nodes that are up. A node whose status this version cannot read is left out."""
    found, is_up = [], (nodes.c.state == State.LIVE) & (NOW - nodes.c.renewed_at <= LEASE_SECONDS)
    others = select(nodes).where(is_up, nodes.c.url != lease.url, nodes.c.bulletin.is_not(None))
    for row in connection.execute(others.order_by(nodes.c.id)):
        with suppress(MalformedError):
            status = convert(unpack_array(row.bulletin, len(row.bulletin)), NodeStatus)
            found.append(RemoteNode(Lease(row.id, row.url), status))
    return found


def locate(connection: Connection, job: Locate) -> str:
    """Give the URL of the node that has a key's seat or a code. It is empty if no other node has."""
    silence = NOW - nodes.c.renewed_at
    url = case(((nodes.c.state == State.LIVE) & (silence <= LAPSE_SECONDS), nodes.c.url), else_=job.lease.url)
    owner = (
        select(url).join_from(places, nodes, nodes.c.id == places.c.node).where(nodes.c.id != job.lease.node)
    )
    owner = owner.where(silence < STALE_SECONDS).limit(1)
    seated = owner.join(holders, holders.c.code == places.c.code).where(holders.c.key == job.key)
    if job.key and (
        found := connection.scalar(seated if job.is_resuming else seated.where(silence < ORPHAN_SECONDS))
    ):
        return str(found)
    if job.claims and renew(connection, job.lease):
        claim = insert_for(connection, places).values(code=job.code, node=job.lease.node, saved_at=NOW)
        connection.execute(claim.on_conflict_do_nothing())
    return str((job.code and connection.scalar(owner.where(places.c.code == job.code))) or "")
