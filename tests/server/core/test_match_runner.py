"""What a match's replay holds besides its log."""

from fruitflip_server.core.match import ending
from fruitflip_shared.replay import CloseLoss
from tests.server.duels import clicks_logged, duel, hit, until_results


def test_the_replay_records_close_losses_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(ending, "MAX_CLOSE_LOSSES", 2)
    world, ann, bo = duel("fruit", seconds=5)
    for kind in range(3):
        hit(ann, kind)
        hit(bo, kind)
        world.run(0.5)
    ties = tuple(CloseLoss(tick, 1 - seat, kind, 0) for tick, seat, kind in clicks_logged(world))
    until_results(world)
    assert len(ties) == 3 and ann.results[0].replay.close_losses == ties[:2]
