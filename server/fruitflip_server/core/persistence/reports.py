"""Making each party's report, and storing it whenever it changes."""

from weakref import WeakKeyDictionary

import msgspec

from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.lesson.check import Pupil
from fruitflip_server.core.lesson.lesson import Lesson
from fruitflip_server.core.lesson.word_report import MAX_UNASKED_WORDS
from fruitflip_server.core.library_jobs import Keeper, SaveReport
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.reports import report as wire_report
from fruitflip_server.core.report_records import StoredMatch, StoredMember, StoredPair, StoredReport
from fruitflip_shared.protocol.party_reports import MatchReport


class ReportWriter:
    """Stores reports between rounds, and tries again while the store fails."""

    def __init__(self, context: Context) -> None:
        """Create a writer with no waiting reports."""
        self.failed: dict[str, SaveReport] = {}  # The jobs to try again, by the report's id.
        self.unanswered: dict[str, SaveReport] = {}  # The latest job for each report that is on its way.
        self._context = context  # The core's services.
        self._latest = WeakKeyDictionary[Party, SaveReport]()  # What was last sent for each open party.

    def save(self, party: Party) -> None:
        """Store a party's report, if no round is being played and the report has changed."""
        latest = self._latest.get(party)
        if party.live or not (party.results or (latest and latest.report_id == party.report_id)):
            return
        host = Keeper(party.owner, expires=not self._context.limits.is_owner(party.owner))
        job = SaveReport(
            host,
            party.report_id,
            _report_of(party, party.deck_or(self._context.deck)) if party.results else None,
        )
        if job != latest:
            self._latest[party] = job
            self._submit(job)

    def _submit(self, job: SaveReport) -> None:
        """Send a job, which makes any earlier job for the same report pointless."""
        self.failed.pop(job.report_id, None)
        self.unanswered[job.report_id] = job
        self._context.store.submit(job)

    def retry(self) -> None:
        """Send the jobs that have failed again. They count as failed until they have been stored."""
        for job in [job for job in self.failed.values() if job.report_id not in self.unanswered]:
            self.unanswered[job.report_id] = job
            self._context.store.submit(job)

    def answered(self, job: SaveReport, is_stored: bool) -> None:
        """Note what has become of a job."""
        if self.unanswered.get(job.report_id) is job:
            del self.unanswered[job.report_id]
            if is_stored:
                self.failed.pop(job.report_id, None)
            else:
                self.failed[job.report_id] = job


def _report_of(party: Party, deck: PlayableDeck) -> StoredReport:
    """Give what is stored of a party."""
    report, ranks = wire_report(party), party.ranks()
    matches = {each.player: tuple(map(_stored_match, each.matches)) for each in report.members}
    members = []
    for key, rank in ranks.items():
        member = party.members[key]
        if member.player in matches:
            standing = (rank, member.points, (member.wins, member.draws, member.losses))
            marks = tuple(party.lesson.pupils.get(key, Pupil()).marks.items())
            members.append(
                StoredMember(member.player, member.own_name, *standing, matches[member.player], key, marks)
            )
    pairs = (pair for page in report.pair_pages for pair in page)
    return StoredReport(
        code=party.code,
        settings=party.settings,
        rounds=party.rounds,
        round=party.round,
        deck_name=party.own_deck.name if party.own_deck else "",
        members=tuple(members),
        pairs=tuple(StoredPair(pair.front, pair.back, pair.dealt, pair.missed) for pair in pairs),
        words=_words(party.lesson, deck),
    )


def _words(lesson: Lesson, deck: PlayableDeck) -> tuple[tuple[str, str], ...]:
    """Name the lesson's pairs, and then the deck's other pairs, unless those are too many to show."""
    others = deck.pairs if len(deck.pairs) <= MAX_UNASKED_WORDS else ()
    return tuple((pair.front.text, pair.back.text) for pair in dict.fromkeys([*lesson.words, *others]))


def _stored_match(match: MatchReport) -> StoredMatch:
    """Give what is stored of one side of a match. Its verdict is stored as a word."""
    about = (match.round, match.match_id, match.opponent, match.verdict.name.lower(), match.stop.value)
    return msgspec.convert((*about, match.scores, match.pairs, match.mismatches, match.missed), StoredMatch)
