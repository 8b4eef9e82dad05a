"""Decks and reports in the database: their limits, their expiry, and an admin's commands."""

import asyncio
import shutil
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from sqlalchemy import select, update

from fruitflip_server.admin.records import RecordCommands
from fruitflip_server.core import library_jobs as jobs
from fruitflip_server.library.last_party import import_last_party, read_last_party
from fruitflip_server.library.tasks import WriteReport
from fruitflip_server.store import decks as stored_decks
from fruitflip_server.store.expiry import KEPT_DAYS, SECONDS_PER_DAY
from fruitflip_server.store.schema import decks, pictures, practices, reports
from fruitflip_server.store.worker import run_job
from fruitflip_shared.protocol.library import MEGABYTE
from fruitflip_shared.system.paths import LAST_PARTY_FILE
from tests.releases import RELEASES
from tests.server.library.desk import StoreHere, carry_out_here, sheets_in
from tests.server.library.reports import REPORT_ID, report
from tests.server.parties import TABLE, hosted
from tests.server.test_forgetting import NAME, everything_in, forget, sqlite_only
from tests.simulator.decks import photos, words
from tests.simulator.world import World

TEACHER, OTHER, OWNER = (
    jobs.Keeper(b"teacher", True),
    jobs.Keeper(b"other", True),
    jobs.Keeper(b"owner", False),
)
[OLD_PARTY] = (RELEASES / "0.2.0").rglob(LAST_PARTY_FILE)


def save(database, deck, host=TEACHER, name="Deck", is_listed=True, replaces=None):
    return run_job(database, jobs.SaveDeck(host, name, deck, is_listed, replaces))


def library(database, host=TEACHER):
    return run_job(database, jobs.ReadLibrary(host))


def ids_in(database, table):
    with database.transaction() as connection:
        return set(connection.scalars(select(table.c.id)))


def days_pass(database, days):
    with database.transaction() as connection:
        for table in (decks, reports, practices):
            connection.execute(update(table).values(expires_at=table.c.expires_at - days * SECONDS_PER_DAY))
    assert run_job(database, jobs.Sweep())


def test_a_deck_that_is_saved_again_with_languages_keeps_its_id_and_its_pairs(database):
    deck_id = save(database, words())
    assert save(database, deck := replace(words(), languages=("fr", "en"))) == deck_id
    assert save(database, replace(deck, pairs=deck.pairs[::-1])) != deck_id
    with database.transaction() as connection:
        assert stored_decks.find_deck(connection, decks.c.id == deck_id).deck == deck


def test_things_expire_after_the_stated_time_without_use_but_never_those_of_a_windows_owner(database):
    kept = {
        host: save(database, photos(count), host) for host, count in ((OWNER, 1), (TEACHER, 2), (OTHER, 3))
    }
    save(database, words(), OWNER, is_listed=False)
    for number, host in enumerate(kept):
        run_job(database, jobs.SaveReport(host, str(number) * 32, report()))
    days_pass(database, KEPT_DAYS - 1)
    assert ids_in(database, decks) == set(kept.values()) and library(database).expires_at
    days_pass(database, 2)
    assert ids_in(database, decks) == {kept[OWNER], kept[TEACHER]} and len(ids_in(database, reports)) == 2
    assert ids_in(database, pictures) == photos(2).pictures.keys()
    days_pass(database, KEPT_DAYS)
    assert (ids_in(database, decks), ids_in(database, reports)) == ({kept[OWNER]}, {"0" * 32})
    assert run_job(database, jobs.ReadItem(OWNER.key, kept[OWNER])).deck == photos(1)


def test_a_deck_is_kept_once_and_a_picture_goes_with_the_last_deck_that_has_it(database):
    first, others = save(database, photos(3)), save(database, photos(2), OTHER)
    assert save(database, photos(3), replaces=first) == first and ids_in(database, decks) == {first, others}
    second = save(database, words(), replaces=first)
    assert [each.deck for each in library(database).decks] == [second]
    assert ids_in(database, pictures) == photos(2).pictures.keys()
    assert run_job(database, jobs.RemoveItem(OTHER.key, others)) and not ids_in(database, pictures)


@sqlite_only
def test_uploading_the_same_deck_again_counts_as_using_it(database):
    deck = save(database, words())
    days_pass(database, KEPT_DAYS - 1)
    assert save(database, words()) == deck
    days_pass(database, 2)
    assert ids_in(database, decks) == {deck}


def test_a_deck_that_is_deleted_while_a_party_has_it_leaves_the_library_now_and_the_store_later(database):
    deck, world = save(database, photos(6)), World(database=database)
    hosted(0, 1, TABLE, world, deck=deck)
    world.run(1)
    assert run_job(database, jobs.RemoveItem(TEACHER.key, deck)) is True and not library(database).decks
    days_pass(database, 1)
    assert ids_in(database, decks) == {deck} and len(ids_in(database, pictures)) == 6


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("MAX_KEPT_DECKS", "library-full"),
        ("MAX_HOST_MEGABYTES", "library-full"),
        ("MAX_SERVER_MEGABYTES", "no-space-for-decks"),
    ],
)
@sqlite_only
def test_a_host_and_a_server_have_space_for_only_so_much_but_a_deck_can_still_be_corrected(
    database, monkeypatch, limit, code
):
    monkeypatch.setattr(
        stored_decks, limit, 2 if limit == "MAX_KEPT_DECKS" else 2.5 * words().size / MEGABYTE
    )
    first, _, refused = (save(database, words(), name=name) for name in "ABC")
    assert refused.code == code and len(ids_in(database, decks)) == 2
    assert isinstance(save(database, words(), name="D", replaces=first), str)
    assert isinstance(save(database, words(), OTHER), str) == (code == "library-full")


@sqlite_only
def test_naming_a_strangers_deck_as_the_one_to_replace_makes_no_space(database, monkeypatch):
    monkeypatch.setattr(stored_decks, "MAX_SERVER_MEGABYTES", 1.5 * words().size / MEGABYTE)
    assert save(database, words(), OTHER, replaces=save(database, words())).code == "no-space-for-decks"


def test_a_report_keeps_its_time_until_it_has_another_round_and_can_be_taken_back(database):
    def ended_at(stored, at=None):
        run_job(database, jobs.SaveReport(TEACHER, REPORT_ID, stored, at))
        return [kept.ended_at for page in library(database).report_pages for kept in page]

    assert ended_at(report(), at=1000) == ended_at(report("Renamed")) == [1000]
    assert ended_at(report(rounds_played=2)) > [1000] and ended_at(None) == []


@sqlite_only
def test_an_admin_lists_every_deck_and_deletes_one_from_the_databases_files(database):
    bad, good = save(database, photos(2), name="Bad"), save(database, words(), OTHER, "Good", is_listed=False)
    gateway = Mock(drop_deck=Mock(return_value=False))

    def run(verb, argument=""):
        return asyncio.run(getattr(RecordCommands(gateway, World().store_type(database)), verb)(argument))

    assert [line.split("\t")[:3] for line in run("list_decks").lines] == [
        [bad, "Bad", "2"],
        [good, "Good", "12"],
    ]
    assert "pixels of" in everything_in(database) and run("delete_deck", bad).is_done
    assert "pixels of" not in everything_in(database) and gateway.drop_deck.call_args.args == (bad,)
    assert not run("delete_deck", bad).is_done and ids_in(database, decks) == {good}


@pytest.mark.parametrize("asked_by", [NAME, "Brave Otter"])
def test_a_pupil_is_forgotten_in_a_stored_report_under_either_name_and_every_result_stays(database, asked_by):
    run_job(database, jobs.SaveReport(TEACHER, REPORT_ID, report(NAME)))
    assert forget(World(database=database), asked_by).is_done
    left, after = everything_in(database), run_job(database, jobs.ReadItem(TEACHER.key, REPORT_ID)).report
    assert NAME.lower() not in left and "otter" not in left and after.members[0].key is None
    assert [(member.own_name, member.points) for member in after.members] == [
        ("Removed player", 2),
        ("Bo", 0),
    ]


@sqlite_only
def test_a_pupil_is_forgotten_in_the_last_party_of_0_2_0_and_on_its_cards(database, home):
    path = home / "profiles" / "one" / LAST_PARTY_FILE
    path.parent.mkdir(parents=True)
    path.write_text(OLD_PARTY.read_text().replace('"Cy"', f'"{NAME}"').replace('"un 4"', f'"{NAME}.jpg"'))
    before = read_last_party(path.read_bytes()).report
    assert forget(World(database=database)).is_done and NAME not in path.read_text()
    after = read_last_party(path.read_bytes()).report
    assert [each.record for each in after.members] == [each.record for each in before.members]
    assert after.pairs[1:] == before.pairs[1:] and after.members[0].own_name == "Bo"


@sqlite_only
async def test_the_last_party_of_0_2_0_is_imported_once_and_its_file_stays_until_it_is_safe(
    database, tmp_path
):
    path, damaged = shutil.copy(OLD_PARTY, tmp_path / "whole"), tmp_path / "damaged"
    damaged.write_text(OLD_PARTY.read_text().replace('"CLASS"', "7"))
    for file, store, moves in ((damaged, database, True), (path, None, True), *[(path, database, False)] * 2):
        await import_last_party(file, OWNER.key, StoreHere(store), moves)
        assert file.exists()
    assert damaged.read_text() == OLD_PARTY.read_text().replace('"CLASS"', "7")
    [[kept]] = library(database, OWNER).report_pages
    assert (kept.players, kept.round, kept.ended_at) == (2, 1, 1798379368)


def test_the_last_party_of_0_2_0_gives_the_rows_that_its_file_holds():
    task = WriteReport(*read_last_party(OLD_PARTY.read_bytes()), is_standings=False)
    match = ("drew", "time up", 1160, 1160, 7, 6)
    assert {name: rows[1:] for name, rows in sheets_in(carry_out_here(task).data).items()} == {
        "Standings": [(1, "Bo", 1, 0, 1, 0, "Bo"), (1, "Cy", 1, 0, 1, 0, "Cy")],
        "Matches": [
            ("Bo", "Bo", 1, "Cy", *match, 1, "072847339d2de384"),
            ("Cy", "Cy", 1, "Bo", *match, 0, "072847339d2de384"),
        ],
        "Pairs": [(f"un {n}", f"one {n}", int(n == 4), 2) for n in (4, 3, 10, 0, 8, 9)],
    }
