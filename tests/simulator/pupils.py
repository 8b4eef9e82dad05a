"""Members of a storm's party who answer their checks, and what must hold of their answers."""

from collections import defaultdict
from random import Random

from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.listings import PartyState

SECONDS_BETWEEN_ANSWERS = 0.6


class Pupils:
    """They guess, and sometimes tap twice. The decks of a storm pair "un 1" with "one 1"."""

    def __init__(self, world, members):
        self.world, self.members = world, members
        self.random = Random(world.seed)  # Its own, so that it changes no other choice in the storm.
        self.given = defaultdict(set)  # By client: each answer that it sent, as its number and its choice.
        self.keys = set()  # Of those who have answered.
        self._answer()

    def _answer(self):
        for member in self.members:
            party = member.session.state.party
            if member.is_running and member.is_connected and party and party.check and party.check.question:
                for _ in range(self.random.choice((0, 1, 1, 2))):
                    answer = AnswerQuestion(party.check.number, self.random.randrange(4))
                    self.given[member].add((answer.number, answer.choice))
                    self.keys.add(self.world.server.clients.by_connection[member.wire.number].key)
                    member.do("say", answer)
        self.world.scheduler.at(self.world.now + SECONDS_BETWEEN_ANSWERS, self._answer)

    def check(self, host, report):
        """Each client has been told of no answers but its own, and the report has none that was not given."""
        for client in (*self.world.clients, self.world.outsider.client):
            for state in client.heard_of(PartyState):
                self._check_own(state.check, self.given[client])
                is_host = client.identity.name == host.identity.name
                assert is_host or not (state.lesson and (state.lesson.recap or state.lesson.has_answers)), (
                    "a member was sent the recap"
                )
        for member in report.members if report else ():
            assert not member.marks or member.key in self.keys, "a mark has no answer"

    @staticmethod
    def _check_own(check, given):
        if check and (last := check.last):
            assert (check.number - 1, last.chosen) in given, "a member was sent another member's answer"
            right = last.question.choices[last.right]
            assert right.text.split()[-1] == last.question.card.text.split()[-1], "an answer was misjudged"
