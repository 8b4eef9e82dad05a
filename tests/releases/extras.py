"""Record the formats that came after the first release: a class's party, decks, and a profile's progress."""

from contextlib import closing

import msgspec

from fruitflip_client.files.decks import save_pasted
from fruitflip_client.files.last_game import Company, Game, write_last_game
from fruitflip_client.files.preferences import write_preferences
from fruitflip_client.files.progress import Progress
from fruitflip_client.ui.state.parties import Parties
from fruitflip_decks.shared_deck import write_shared_deck
from fruitflip_server.store.database import Database
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound
from fruitflip_shared.protocol.party_commands import PartySwitch, RenameMember, SetPartySwitch
from tests.server.duels import arrive, until_results
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

TYPED = [["dog", "Hund"], ["9 - 4", "5"], ["yes, please", "はい"]]
SETTINGS = {"deck": "words.csv", "with_names": True, "phrases_muted": True, "challenges_off": True}
LAST_GAME = Game(Company.ME, MatchOptions("turns", 2, None, 8, gentle=True), Level.EASY, handicap=4)


def leave_a_class_playing(database, profiles):
    """Stop the server in the second round of a locked party with a deck, a guest and a new name."""
    world = World(3, database)
    request = Join(
        MatchOptions("table", 2, 20, 12), "CLASS", rounds=3, sits_out=True, deck=world.upload(words())
    )
    host = world.add("Ann", request, secret=profiles.identity.secret)
    world.run(0.3)
    for name, is_guest in (("Bo", False), ("Rude", True)):
        world.add(name, Join(code="CLASS"), bots=bots_of("hard"), is_guest=is_guest)
    world.run(0.3)
    for command in (RenameMember("Rude", "Cy"), SetPartySwitch(PartySwitch.LOCKED, True), StartRound(1)):
        host.do("say", command)
        world.run(0.5)
    state = host.session.state
    world.until(lambda: not state.party.match_rooms)
    world.run(0.5)
    Parties(profiles).follow(state.party, None)
    points = {row.player.name: row.points for row in state.party.rows}
    host.do("say", StartRound(2))
    world.run(8)
    world.server.save_all()
    world.tell_server(lambda: None)
    world.scheduler.run_until(world.now + 0.1)
    return {"points": points, "inputs": len(world.match.inputs)}


def play_turns():
    """Play a match that needs the second format of replay."""
    world = World(4)
    arrive(world, Join(LAST_GAME.options, "ROOM", handicap=LAST_GAME.handicap), bots=bots_of("easy"))
    arrive(world, Join(code="ROOM"), name="Bo", bots=bots_of("hard"))
    until_results(world)
    return world.clients[0].results[0]


def record_extras(folder, profiles, solo):
    """Write the files, and give what is known of them."""
    write_preferences(folder / "settings.toml", SETTINGS)
    save_pasted("".join(f"{front}\t{back}\n" for front, back in TYPED))
    write_shared_deck(folder / "photos.deck", photos(2))
    write_last_game(profiles.own_folder, LAST_GAME)
    Progress(profiles).submit_win("fruit", Level.HARD)
    Progress(profiles).submit_run(solo.replay, solo.file)
    (folder / "turns.fruitflip").write_bytes((turns := play_turns()).file)
    with closing(Database(str(folder / "class.db"))) as database:
        party = leave_a_class_playing(database, profiles)
    return {"party": party, "turns": msgspec.to_builtins(turns.replay.outcome)}
