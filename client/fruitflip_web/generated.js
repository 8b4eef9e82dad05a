/**
 * The protocol's records and the game's constants. Each is described in the Python that it comes from.
 * Do not edit: `python scripts/generate_web.py` writes this file.
 */

/** @typedef {{type: "Hello", key: Uint8Array, signature: Uint8Array, address: string, name: string, isBot?: boolean, proof?: Uint8Array, features?: Array<string>}} Hello */
/** @typedef {{type: "GuestHello", secret: Uint8Array, name: string, password?: string, features?: Array<string>, language?: string}} GuestHello */
/** @typedef {{type: "Join", options?: MatchOptions|null, code?: string|null, bot?: string|null, visibility?: number, rounds?: number, handicap?: number, isLocal?: boolean, partner?: string|null, sitsOut?: boolean, deck?: string|null, bestOf?: number, partnerHandicap?: number}} Join */
/** @typedef {{mode: string, players?: number, seconds?: number|null, cards?: number|null, gentle?: boolean}} MatchOptions */
/** @typedef {{type: "Browse", isUnlisted?: boolean}} Browse */
/** @typedef {{type: "Watch", code?: string|null}} Watch */
/** @typedef {{type: "Host", secret?: Uint8Array|null, options?: MatchOptions|null, rounds?: number, deck?: string|null, hasControls?: boolean}} Host */
/** @typedef {{type: "Resume"}} Resume */
/** @typedef {{type: "Leave"}} Leave */
/** @typedef {{type: "RequestRematch", match: number}} RequestRematch */
/** @typedef {{type: "EvenUp", match: number, evened?: boolean}} EvenUp */
/** @typedef {{type: "Propose", options: MatchOptions, bestOf?: number, handicaps?: Array<number>, changesDeck?: boolean, deck?: string|null}} Propose */
/** @typedef {{type: "TakeAction", action: string, stage: number}} TakeAction */
/** @typedef {{type: "StandIn", level: string}} StandIn */
/** @typedef {{type: "Heartbeat", match?: number|null, seen?: number}} Heartbeat */
/** @typedef {{type: "ClickCard", match: number, serial: number, seen: number, deal: number, card: number}} ClickCard */
/** @typedef {{type: "ClickField", match: number, serial: number, seen: number, shown: number, x: number, y: number}} ClickField */
/** @typedef {{type: "HoldPause", match: number, held: boolean}} HoldPause */
/** @typedef {{type: "AskPicture", picture: string}} AskPicture */
/** @typedef {{type: "PicturesLoaded", match: number}} PicturesLoaded */
/** @typedef {{type: "SitOut", watching: boolean}} SitOut */
/** @typedef {{type: "StartRound", round: number}} StartRound */
/** @typedef {{type: "LeaveMatch"}} LeaveMatch */
/** @typedef {{type: "RemoveMember", name: string}} RemoveMember */
/** @typedef {{type: "RenameMember", name: string, newName: string}} RenameMember */
/** @typedef {{type: "SetPartySwitch", switch: number, isOn: boolean}} SetPartySwitch */
/** @typedef {{type: "EndRound", round: number}} EndRound */
/** @typedef {{type: "RestartParty"}} RestartParty */
/** @typedef {{type: "ReplayRound", round: number}} ReplayRound */
/** @typedef {{type: "EndParty"}} EndParty */
/** @typedef {{type: "CloseParty"}} CloseParty */
/** @typedef {{type: "StudyRound", round: number}} StudyRound */
/** @typedef {{type: "EndCheck", round: number}} EndCheck */
/** @typedef {{type: "SetRounds", rounds: number}} SetRounds */
/** @typedef {{type: "AskRanking", board: string}} AskRanking */
/** @typedef {{type: "AskHistory", before?: number|null}} AskHistory */
/** @typedef {{type: "AskReplay", matchId: string}} AskReplay */
/** @typedef {{type: "ChallengePlayer", name: string, options: MatchOptions}} ChallengePlayer */
/** @typedef {{type: "AnswerChallenge", number: number, accepts: boolean}} AnswerChallenge */
/** @typedef {{type: "AllowChallenges", allowed: boolean}} AllowChallenges */
/** @typedef {{type: "SayPhrase", phrase: number}} SayPhrase */
/** @typedef {{type: "FindPeople", text: string}} FindPeople */
/** @typedef {{type: "UseDeck", deck: string|null}} UseDeck */
/** @typedef {{type: "AnswerQuestion", number: number, choice: number}} AnswerQuestion */
/** @typedef {{type: "ListLibrary"}} ListLibrary */
/** @typedef {{type: "StartUpload", size: number}} StartUpload */
/** @typedef {{type: "UploadPiece", data: Uint8Array}} UploadPiece */
/** @typedef {{type: "ReadDeck"}} ReadDeck */
/** @typedef {{type: "OpenDeck", deck: string}} OpenDeck */
/** @typedef {{type: "KeepDeck", name: string, isListed?: boolean, replaces?: string|null}} KeepDeck */
/** @typedef {{type: "AskFile", kind: string, item?: string|null, link?: string, cards?: number}} AskFile */
/** @typedef {{type: "AskPiece"}} AskPiece */
/** @typedef {{type: "DeleteItem", item: string}} DeleteItem */
/** @typedef {{type: "OpenPractice", deck: string}} OpenPractice */
/** @typedef {{type: "ClosePractice", practice: string}} ClosePractice */
/** @typedef {{files: Array<SourceFile>, example?: string|null, sheet?: string|null, columns?: Array<number>|null, encoding?: string|null, withNames?: boolean, locale?: string, language?: string}} DeckSource */
/** @typedef {{name: string, data: Uint8Array}} SourceFile */
/** @typedef {{edits: Array<PairEdit>}} DeckEdits */
/** @typedef {{index: number, words: Array<string>|null}} PairEdit */
/** @typedef {{type: "Notice", text: string}} Notice */
/** @typedef {{type: "Snapshot", tick: number, played: number, phase: number, wait: number, pauser: number|null, decided: number|null, seats: Array<SeatView>, boards: Array<BoardView>, fruits: Array<Fruit>, turn: TurnView|null, rest: Rest|null, waitsFor: number|null, waitCause: number|null}} Snapshot */
/** @typedef {{scorecard: Scorecard, pausesLeft: number, absenceLeft: number|null, pingMs: number, answered: number}} SeatView */
/** @typedef {{score: number, pairs: number, mismatches: number, hits: Array<number>, bounces: number, collisions: number, clearedAt: number|null}} Scorecard */
/** @typedef {{deal: number, up: Array<CardUp>, open: Array<number|null>, shields: Array<ShieldView>}} BoardView */
/** @typedef {{card: number, face: number, taker: number|null, side: number}} CardUp */
/** @typedef {{card: number, finder: number, until: number}} ShieldView */
/** @typedef {{kind: number, x: number, y: number, dx: number, dy: number, appearance: number}} Fruit */
/** @typedef {{seat: number, until: number|null, mismatched: Array<number>}} TurnView */
/** @typedef {{seat: number, until: number}} Rest */
/** @typedef {{type: "Greeting", nonce: Uint8Array, title: string, features: Array<string>}} Greeting */
/** @typedef {{type: "Welcome", player: Player}} Welcome */
/** @typedef {{name: string, isBot: boolean}} Player */
/** @typedef {{type: "Closing", reason: string, code: string, arguments: Array<string>}} Closing */
/** @typedef {{type: "Refused", reason: string, code: string, arguments: Array<string>}} Refused */
/** @typedef {{type: "RoomState", code: string, settings: Settings, seat: number|null, occupants: Array<Occupant|null>, waiting: boolean, inParty: boolean, hasStandIn: boolean, isRated: boolean, series: Series|null, evened: Array<number>|null, hasHighPing: boolean, notice: Array<Sentence>, actions: Array<string>, leavingForfeits: boolean, mayUseDeck: boolean, sample: Array<CardPair>, leadsToCheck: boolean, practiceLink: string|null, check: CheckState|null, stage: number, mainAction: string|null, bestOf: number, deckName: string, proposal: Proposal|null, terms: Array<Sentence>, standing: Array<Sentence>, record: Sentence|null, earlyResult: Conclusion|null, mayReplaceDeck: boolean, options: MatchOptions|null, leaveWarning: Sentence|null}} RoomState */
/** @typedef {{mode: string, players: number, seconds: number, cards: number, prices: Prices, gentle: boolean, handicaps: Array<number>, autoHandicap: boolean, restTicks: number, venue: number, untimedTurns: boolean}} Settings */
/** @typedef {{fruits: Array<number>, bounce: number, collision: number, pair: number, mismatch: number}} Prices */
/** @typedef {{player: Player, present: boolean, ready: boolean, rating: Rating|null, level: string|null}} Occupant */
/** @typedef {{mode: string, value: number, isProvisional: boolean}} Rating */
/** @typedef {{wins: Array<number>, draws: number, bestOf: number, winner: number|null}} Series */
/** @typedef {{english: string, key: string, gaps: Array<Array<string>>, figures: Array<string>, bots: Array<string>}} Sentence */
/** @typedef {{front: CardSide, back: CardSide}} CardPair */
/** @typedef {{text: string, picture: string|null, language: string}} CardSide */
/** @typedef {{number: number, question: Question|null, heading: Sentence, done: number, pairs: number, last: MarkedAnswer|null}} CheckState */
/** @typedef {{card: CardSide, side: number, choices: Array<CardSide>}} Question */
/** @typedef {{question: Question, chosen: number, right: number, comment: Sentence}} MarkedAnswer */
/** @typedef {{seat: number, settings: Settings, bestOf: number, deckName: string}} Proposal */
/** @typedef {{headline: Sentence, isWin: boolean, praise: Sentence|null, stars: number|null, countsAsBest: boolean, raceCounts: Array<Sentence>, breakdown: Array<BreakdownRow>, reason: Sentence|null, seriesHeadline: Sentence|null}} Conclusion */
/** @typedef {{label: Sentence, times: Array<string>, points: Array<string>}} BreakdownRow */
/** @typedef {{type: "Started", match: number, matchId: string, settings: Settings, seat: number|null, players: Array<Player>, faces: Array<number>, pairs: Array<CardPair|null>}} Started */
/** @typedef {{type: "Picture", picture: string, data: Uint8Array}} Picture */
/** @typedef {{type: "Beaten", kind: number, byMs: number}} Beaten */
/** @typedef {{type: "Finished", outcome: Outcome, pingsMs: Array<number>, replay: Uint8Array, conclusion: Conclusion, series: Series|null}} Finished */
/** @typedef {{ended: string, winner: number|null, played: number, scorecards: Array<Scorecard>, byHost: boolean}} Outcome */
/** @typedef {{type: "Echo"}} Echo */
/** @typedef {{type: "Saved", matchId: string, saveStatus: number, ratings: Array<Rated>, note: Sentence|null}} Saved */
/** @typedef {{rating: number, change: number, isProvisional: boolean}} Rated */
/** @typedef {{type: "Nodes", urls: Array<string>}} Nodes */
/** @typedef {{type: "Redirect", url: string, request: Join|Browse|Watch|Host|Resume}} Redirect */
/** @typedef {{type: "MatchOffers", received: MatchOffer|null, sent: MatchOffer|null}} MatchOffers */
/** @typedef {{number: number, player: Player, rating: Rating|null, settings: Settings, isRated: boolean}} MatchOffer */
/** @typedef {{type: "PhraseSaid", seat: number, phrase: number}} PhraseSaid */
/** @typedef {{type: "PartyScores", round: number, pairings: Array<Pairing>}} PartyScores */
/** @typedef {{code: string|null, players: Array<Player|null>, scores: Array<number>, winner: number|null, ticksLeft: number, absent: Array<boolean>}} Pairing */
/** @typedef {{type: "PartyReport", members: Array<MemberReport>, pairPages: Array<Array<PairReport>>}} PartyReport */
/** @typedef {{player: Player, ownName: string, matches: Array<MatchReport>}} MemberReport */
/** @typedef {{round: number, matchId: string, opponent: Player|null, verdict: number, stop: string, scores: Array<number>, pairs: number, mismatches: number, missed: number}} MatchReport */
/** @typedef {{front: string, back: string, dealt: number, missed: number}} PairReport */
/** @typedef {{type: "Vacancies", rooms: Array<Vacancy>}} Vacancies */
/** @typedef {{code: string, settings: Settings, player: Player, rounds: number, rating: Rating|null, bestOf: number}} Vacancy */
/** @typedef {{type: "LobbyState", crowd: number, people: Array<Player>, rooms: Array<Vacancy>, live: Array<LiveMatch>, details: Array<PlayerDetails>, hasMore: boolean, isUnlisted: boolean, search: string}} LobbyState */
/** @typedef {{code: string, settings: Settings, players: Array<Player>}} LiveMatch */
/** @typedef {{name: string, ratings: Array<Rating>|null, isFree: boolean}} PlayerDetails */
/** @typedef {{type: "PartyState", code: string, settings: Settings, rounds: number, round: number, host: Player, rows: Array<PartyRow>, matchRooms: Array<LiveMatch>, me: Player, watching: boolean, inRoom: boolean, inControl: boolean, switches: Array<number>, isCutShort: boolean, restarts: number, watchers: Array<Player>, isUnsaved: boolean, partyId: string, isOver: boolean, actions: Array<string>, headline: Sentence|null, ownStatus: Sentence|null, nextStep: Sentence|null, leaveWarning: Sentence|null, notices: Array<Sentence>, sample: Array<CardPair>, deckName: string, report: string, lesson: LessonState|null, check: CheckState|null, isRoundLive: boolean, awaited: number}} PartyState */
/** @typedef {{player: Player, rank: number, points: number, wins: number, draws: number, losses: number, present: boolean, rating: Rating|null, lastRank: number|null, tieBreak: Sentence|null}} PartyRow */
/** @typedef {{study: Array<CardPair>, checked: number, done: number, recap: Array<CardPair>, hasAnswers: boolean, pairs: number, roundsNeeded: number}} LessonState */
/** @typedef {{type: "Ranking", board: string, rows: Array<RankingRow>, own: number|null}} Ranking */
/** @typedef {{player: Player, tag: string, value: number, isMe: boolean, isProvisional: boolean}} RankingRow */
/** @typedef {{type: "History", rows: Array<HistoryRow>, more: number|null, trends: Array<RatingTrend>}} History */
/** @typedef {{matchId: string, endedAt: number, settings: Settings, verdict: number, scores: Array<number>, opponent: Player|null, record: Array<number>|null, ended: string, raceCounts: RaceCounts|null}} HistoryRow */
/** @typedef {{counted: string, figures: Array<number>}} RaceCounts */
/** @typedef {{rating: Rating, values: Array<number>}} RatingTrend */
/** @typedef {{type: "ReplayFile", data: Uint8Array}} ReplayFile */
/** @typedef {{type: "Hosting", party: string|null, mayUpload: boolean, farLink: string}} Hosting */
/** @typedef {{type: "Library", decks: Array<KeptDeck>, reportPages: Array<Array<KeptReport>>, examples: Array<string>, expiresAt: number|null, isDurable: boolean, practices: Array<KeptPractice>, offersPractice: boolean}} Library */
/** @typedef {{deck: string, name: string, pairs: number}} KeptDeck */
/** @typedef {{report: string, endedAt: number, settings: Settings, round: number, players: number, deckName: string, hasWords: boolean}} KeptReport */
/** @typedef {{practice: string, code: string, deck: string, deckName: string, pupils: number, isOpen: boolean}} KeptPractice */
/** @typedef {{type: "UploadProgress", received: number}} UploadProgress */
/** @typedef {{type: "Drafted"}} Drafted */
/** @typedef {{type: "DeckKept", deck: string}} DeckKept */
/** @typedef {{type: "FilePiece", name: string, left: number, data: Uint8Array}} FilePiece */
/** @typedef {{type: "LibraryFailure", reason: string, code: string, arguments: Array<string>}} LibraryFailure */
/** @typedef {{pairs: Array<CardPair>, pictures: Array<PreviewPicture>, reading: Reading}} DeckPreview */
/** @typedef {{picture: string, data: Uint8Array}} PreviewPicture */
/** @typedef {{sheets: Array<string>, columns: Array<ColumnChoice>, encoding: string|null, canUseNames: boolean, notes: Array<string>}} Reading */
/** @typedef {{number: number, header: string}} ColumnChoice */
/** @typedef {{parts: Array<DeckPart>, whole: DeckPart|null}} LessonPlan */
/** @typedef {{first: number, count: number, rounds: number}} DeckPart */
/** @typedef {{words: Array<WordRow>, pupils: Array<PupilRow>, teachAgain: Array<WordRow>, needHelp: Array<PupilRow>}} WordReport */
/** @typedef {{front: string, back: string, known: number, asked: number}} WordRow */
/** @typedef {{name: string, marks: Array<number>, known: number, asked: number}} PupilRow */
/** @typedef {Hello|GuestHello|Join|Browse|Watch|Host|Resume|Leave|RequestRematch|EvenUp|Propose|TakeAction|StandIn|Heartbeat|ClickCard|ClickField|HoldPause|AskPicture|PicturesLoaded|SitOut|StartRound|LeaveMatch|RemoveMember|RenameMember|SetPartySwitch|EndRound|RestartParty|ReplayRound|EndParty|CloseParty|StudyRound|EndCheck|SetRounds|AskRanking|AskHistory|AskReplay|ChallengePlayer|AnswerChallenge|AllowChallenges|SayPhrase|FindPeople|UseDeck|AnswerQuestion|ListLibrary|StartUpload|UploadPiece|ReadDeck|OpenDeck|KeepDeck|AskFile|AskPiece|DeleteItem|OpenPractice|ClosePractice} ClientMessage */
/** @type {Record<string, number>} */
export const CLIENT_TAGS = {"Hello": 0, "GuestHello": 17, "Join": 1, "Browse": 3, "Watch": 10, "Host": 25, "Resume": 2, "Leave": 4, "RequestRematch": 5, "EvenUp": 22, "Propose": 52, "TakeAction": 53, "StandIn": 11, "Heartbeat": 7, "ClickCard": 8, "ClickField": 9, "HoldPause": 6, "AskPicture": 23, "PicturesLoaded": 24, "SitOut": 12, "StartRound": 13, "LeaveMatch": 27, "RemoveMember": 30, "RenameMember": 31, "SetPartySwitch": 32, "EndRound": 33, "RestartParty": 34, "ReplayRound": 35, "EndParty": 36, "CloseParty": 37, "StudyRound": 38, "EndCheck": 29, "SetRounds": 39, "AskRanking": 14, "AskHistory": 15, "AskReplay": 16, "ChallengePlayer": 18, "AnswerChallenge": 19, "AllowChallenges": 20, "SayPhrase": 21, "FindPeople": 51, "UseDeck": 26, "AnswerQuestion": 28, "ListLibrary": 40, "StartUpload": 41, "UploadPiece": 42, "ReadDeck": 43, "OpenDeck": 44, "KeepDeck": 45, "AskFile": 46, "AskPiece": 47, "DeleteItem": 48, "OpenPractice": 49, "ClosePractice": 50};
/** @typedef {Notice|Snapshot|Greeting|Welcome|Closing|Refused|RoomState|Started|Picture|Beaten|Finished|Echo|Saved|Nodes|Redirect|MatchOffers|PhraseSaid|PartyScores|PartyReport|Vacancies|LobbyState|PartyState|Ranking|History|ReplayFile|Hosting|Library|UploadProgress|Drafted|DeckKept|FilePiece|LibraryFailure} ServerMessage */
/** @type {Record<string, number>} */
export const SERVER_TAGS = {"Notice": 15, "Snapshot": 0, "Greeting": 1, "Welcome": 19, "Closing": 20, "Refused": 2, "RoomState": 4, "Started": 5, "Picture": 23, "Beaten": 6, "Finished": 7, "Echo": 8, "Saved": 9, "Nodes": 17, "Redirect": 18, "MatchOffers": 21, "PhraseSaid": 22, "PartyScores": 30, "PartyReport": 31, "Vacancies": 3, "LobbyState": 10, "PartyState": 11, "Ranking": 12, "History": 13, "ReplayFile": 14, "Hosting": 24, "Library": 40, "UploadProgress": 41, "Drafted": 42, "DeckKept": 43, "FilePiece": 44, "LibraryFailure": 45};
export const FEATURES = ["deck", "challenges", "gentle", "handicap", "local", "lessons", "ready", "untimed-turns", "cards-12", "cards-16", "cards-8"];
export const CONCLUSIONS = "conclusions";
/** @type {Record<string, number>} */
export const CLOSE_CODES = {"stopped": 1001, "malformed": 1008, "too-many-messages": 1008, "server-fault": 1011, "restarting": 1012, "room-moved": 1012, "lookup-failed": 1012, "server-full": 1013, "address-full": 1013, "replaced": 4000, "silent": 4001, "wrong-password": 4002, "wrong-address": 4003, "blank-name": 4003, "kicked": 4003, "banned": 4003, "invite-needed": 4003, "tunnel-closed": 1001, "redirected": 4004};
export const TAGGED = "*";
/** @typedef {string|Shape[]|null} Shape */
/** @type {Record<string, [name: string, shape: Shape, byDefault?: unknown][]>} */
export const FIELDS = {
  Hello: [["key", null], ["signature", null], ["address", null], ["name", null], ["isBot", null, false], ["proof", null], ["features", null, []]],
  GuestHello: [["secret", null], ["name", null], ["password", null, ""], ["features", null, []], ["language", null, ""]],
  Join: [["options", "MatchOptions", null], ["code", null, null], ["bot", null, null], ["visibility", null, 0], ["rounds", null, 0], ["handicap", null, 2], ["isLocal", null, false], ["partner", null, null], ["sitsOut", null, false], ["deck", null, null], ["bestOf", null, 1], ["partnerHandicap", null, 2]],
  MatchOptions: [["mode", null], ["players", null, 2], ["seconds", null, null], ["cards", null, null], ["gentle", null, false]],
  Browse: [["isUnlisted", null, false]],
  Watch: [["code", null, null]],
  Host: [["secret", null, null], ["options", "MatchOptions", null], ["rounds", null, 1], ["deck", null, null], ["hasControls", null, true]],
  Resume: [],
  Leave: [],
  RequestRematch: [["match", null]],
  EvenUp: [["match", null], ["evened", null, true]],
  Propose: [["options", "MatchOptions"], ["bestOf", null, 1], ["handicaps", null, [2, 2]], ["changesDeck", null, false], ["deck", null, null]],
  TakeAction: [["action", null], ["stage", null]],
  StandIn: [["level", null]],
  Heartbeat: [["match", null, null], ["seen", null, 0]],
  ClickCard: [["match", null], ["serial", null], ["seen", null], ["deal", null], ["card", null]],
  ClickField: [["match", null], ["serial", null], ["seen", null], ["shown", null], ["x", null], ["y", null]],
  HoldPause: [["match", null], ["held", null]],
  AskPicture: [["picture", null]],
  PicturesLoaded: [["match", null]],
  SitOut: [["watching", null]],
  StartRound: [["round", null]],
  LeaveMatch: [],
  RemoveMember: [["name", null]],
  RenameMember: [["name", null], ["newName", null]],
  SetPartySwitch: [["switch", null], ["isOn", null]],
  EndRound: [["round", null]],
  RestartParty: [],
  ReplayRound: [["round", null]],
  EndParty: [],
  CloseParty: [],
  StudyRound: [["round", null]],
  EndCheck: [["round", null]],
  SetRounds: [["rounds", null]],
  AskRanking: [["board", null]],
  AskHistory: [["before", null, null]],
  AskReplay: [["matchId", null]],
  ChallengePlayer: [["name", null], ["options", "MatchOptions"]],
  AnswerChallenge: [["number", null], ["accepts", null]],
  AllowChallenges: [["allowed", null]],
  SayPhrase: [["phrase", null]],
  FindPeople: [["text", null]],
  UseDeck: [["deck", null]],
  AnswerQuestion: [["number", null], ["choice", null]],
  ListLibrary: [],
  StartUpload: [["size", null]],
  UploadPiece: [["data", null]],
  ReadDeck: [],
  OpenDeck: [["deck", null]],
  KeepDeck: [["name", null], ["isListed", null, true], ["replaces", null, null]],
  AskFile: [["kind", null], ["item", null, null], ["link", null, ""], ["cards", null, 20]],
  AskPiece: [],
  DeleteItem: [["item", null]],
  OpenPractice: [["deck", null]],
  ClosePractice: [["practice", null]],
  DeckSource: [["files", ["SourceFile"]], ["example", null, null], ["sheet", null, null], ["columns", null, null], ["encoding", null, null], ["withNames", null, false], ["locale", null, "en"], ["language", null, "en"]],
  SourceFile: [["name", null], ["data", null]],
  DeckEdits: [["edits", ["PairEdit"]]],
  PairEdit: [["index", null], ["words", null]],
  Notice: [["text", null]],
  Snapshot: [["tick", null], ["played", null], ["phase", null], ["wait", null], ["pauser", null], ["decided", null], ["seats", ["SeatView"]], ["boards", ["BoardView"]], ["fruits", ["Fruit"]], ["turn", "TurnView", null], ["rest", "Rest", null], ["waitsFor", null, null], ["waitCause", null, null]],
  SeatView: [["scorecard", "Scorecard"], ["pausesLeft", null], ["absenceLeft", null], ["pingMs", null], ["answered", null]],
  Scorecard: [["score", null], ["pairs", null], ["mismatches", null], ["hits", null], ["bounces", null], ["collisions", null], ["clearedAt", null]],
  BoardView: [["deal", null], ["up", ["CardUp"]], ["open", null], ["shields", ["ShieldView"], []]],
  CardUp: [["card", null], ["face", null], ["taker", null], ["side", null, 0]],
  ShieldView: [["card", null], ["finder", null], ["until", null]],
  Fruit: [["kind", null], ["x", null], ["y", null], ["dx", null], ["dy", null], ["appearance", null, 0]],
  TurnView: [["seat", null], ["until", null], ["mismatched", null]],
  Rest: [["seat", null], ["until", null]],
  Greeting: [["nonce", null], ["title", null, ""], ["features", null, []]],
  Welcome: [["player", "Player"]],
  Player: [["name", null], ["isBot", null]],
  Closing: [["reason", null], ["code", null], ["arguments", null]],
  Refused: [["reason", null], ["code", null, ""], ["arguments", null, []]],
  RoomState: [["code", null], ["settings", "Settings"], ["seat", null], ["occupants", ["Occupant"]], ["waiting", null], ["inParty", null, false], ["hasStandIn", null, false], ["isRated", null, false], ["series", "Series", null], ["evened", null, null], ["hasHighPing", null, false], ["notice", ["Sentence"], []], ["actions", null, []], ["leavingForfeits", null, false], ["mayUseDeck", null, false], ["sample", ["CardPair"], []], ["leadsToCheck", null, false], ["practiceLink", null, null], ["check", "CheckState", null], ["stage", null, 0], ["mainAction", null, null], ["bestOf", null, 1], ["deckName", null, ""], ["proposal", "Proposal", null], ["terms", ["Sentence"], []], ["standing", ["Sentence"], []], ["record", "Sentence", null], ["earlyResult", "Conclusion", null], ["mayReplaceDeck", null, false], ["options", "MatchOptions", null], ["leaveWarning", "Sentence", null]],
  Settings: [["mode", null], ["players", null], ["seconds", null], ["cards", null], ["prices", "Prices"], ["gentle", null, false], ["handicaps", null, [2, 2]], ["autoHandicap", null, false], ["restTicks", null, 0], ["venue", null, 0], ["untimedTurns", null, false]],
  Prices: [["fruits", null, [75, 50, 25]], ["bounce", null, -5], ["collision", null, -10], ["pair", null, 200], ["mismatch", null, -40]],
  Occupant: [["player", "Player"], ["present", null], ["ready", null], ["rating", "Rating", null], ["level", null, null]],
  Rating: [["mode", null], ["value", null, 1000], ["isProvisional", null, true]],
  Series: [["wins", null, [0, 0]], ["draws", null, 0], ["bestOf", null, 1], ["winner", null, null]],
  Sentence: [["english", null], ["key", null], ["gaps", null, []], ["figures", null, []], ["bots", null, []]],
  CardPair: [["front", "CardSide"], ["back", "CardSide"]],
  CardSide: [["text", null], ["picture", null, null], ["language", null, ""]],
  CheckState: [["number", null], ["question", "Question"], ["heading", "Sentence"], ["done", null], ["pairs", null], ["last", "MarkedAnswer", null]],
  Question: [["card", "CardSide"], ["side", null], ["choices", ["CardSide"]]],
  MarkedAnswer: [["question", "Question"], ["chosen", null], ["right", null], ["comment", "Sentence"]],
  Proposal: [["seat", null], ["settings", "Settings"], ["bestOf", null], ["deckName", null]],
  Conclusion: [["headline", "Sentence"], ["isWin", null], ["praise", "Sentence"], ["stars", null], ["countsAsBest", null], ["raceCounts", ["Sentence"]], ["breakdown", ["BreakdownRow"]], ["reason", "Sentence", null], ["seriesHeadline", "Sentence", null]],
  BreakdownRow: [["label", "Sentence"], ["times", null], ["points", null]],
  Started: [["match", null], ["matchId", null], ["settings", "Settings"], ["seat", null], ["players", ["Player"]], ["faces", null, []], ["pairs", ["CardPair"], []]],
  Picture: [["picture", null], ["data", null]],
  Beaten: [["kind", null], ["byMs", null]],
  Finished: [["outcome", "Outcome"], ["pingsMs", null], ["replay", null], ["conclusion", "Conclusion"], ["series", "Series", null]],
  Outcome: [["ended", null], ["winner", null], ["played", null], ["scorecards", ["Scorecard"]], ["byHost", null, false]],
  Echo: [],
  Saved: [["matchId", null], ["saveStatus", null], ["ratings", ["Rated"], []], ["note", "Sentence", null]],
  Rated: [["rating", null], ["change", null], ["isProvisional", null, false]],
  Nodes: [["urls", null]],
  Redirect: [["url", null], ["request", "*"]],
  MatchOffers: [["received", "MatchOffer", null], ["sent", "MatchOffer", null]],
  MatchOffer: [["number", null], ["player", "Player"], ["rating", "Rating"], ["settings", "Settings"], ["isRated", null]],
  PhraseSaid: [["seat", null], ["phrase", null]],
  PartyScores: [["round", null], ["pairings", ["Pairing"]]],
  Pairing: [["code", null], ["players", ["Player"]], ["scores", null], ["winner", null, null], ["ticksLeft", null, 0], ["absent", null, [false, false]]],
  PartyReport: [["members", ["MemberReport"]], ["pairPages", [["PairReport"]]]],
  MemberReport: [["player", "Player"], ["ownName", null], ["matches", ["MatchReport"]]],
  MatchReport: [["round", null], ["matchId", null], ["opponent", "Player"], ["verdict", null], ["stop", null], ["scores", null], ["pairs", null], ["mismatches", null], ["missed", null]],
  PairReport: [["front", null], ["back", null], ["dealt", null], ["missed", null]],
  Vacancies: [["rooms", ["Vacancy"]]],
  Vacancy: [["code", null], ["settings", "Settings"], ["player", "Player"], ["rounds", null, 0], ["rating", "Rating", null], ["bestOf", null, 1]],
  LobbyState: [["crowd", null], ["people", ["Player"]], ["rooms", ["Vacancy"]], ["live", ["LiveMatch"]], ["details", ["PlayerDetails"], []], ["hasMore", null, false], ["isUnlisted", null, false], ["search", null, ""]],
  LiveMatch: [["code", null], ["settings", "Settings"], ["players", ["Player"]]],
  PlayerDetails: [["name", null], ["ratings", ["Rating"]], ["isFree", null]],
  PartyState: [["code", null], ["settings", "Settings"], ["rounds", null], ["round", null], ["host", "Player"], ["rows", ["PartyRow"]], ["matchRooms", ["LiveMatch"]], ["me", "Player"], ["watching", null], ["inRoom", null], ["inControl", null, false], ["switches", null, []], ["isCutShort", null, false], ["restarts", null, 0], ["watchers", ["Player"], []], ["isUnsaved", null, false], ["partyId", null, ""], ["isOver", null, false], ["actions", null, []], ["headline", "Sentence", null], ["ownStatus", "Sentence", null], ["nextStep", "Sentence", null], ["leaveWarning", "Sentence", null], ["notices", ["Sentence"], []], ["sample", ["CardPair"], []], ["deckName", null, ""], ["report", null, ""], ["lesson", "LessonState", null], ["check", "CheckState", null], ["isRoundLive", null, false], ["awaited", null, 0]],
  PartyRow: [["player", "Player"], ["rank", null], ["points", null], ["wins", null], ["draws", null], ["losses", null], ["present", null], ["rating", "Rating", null], ["lastRank", null, null], ["tieBreak", "Sentence", null]],
  LessonState: [["study", ["CardPair"], []], ["checked", null, 0], ["done", null, 0], ["recap", ["CardPair"], []], ["hasAnswers", null, false], ["pairs", null, 0], ["roundsNeeded", null, 0]],
  Ranking: [["board", null], ["rows", ["RankingRow"]], ["own", null]],
  RankingRow: [["player", "Player"], ["tag", null], ["value", null], ["isMe", null], ["isProvisional", null, false]],
  History: [["rows", ["HistoryRow"]], ["more", null], ["trends", ["RatingTrend"], []]],
  HistoryRow: [["matchId", null], ["endedAt", null], ["settings", "Settings"], ["verdict", null], ["scores", null], ["opponent", "Player"], ["record", null], ["ended", null, "time"], ["raceCounts", "RaceCounts", null]],
  RaceCounts: [["counted", null], ["figures", null]],
  RatingTrend: [["rating", "Rating"], ["values", null]],
  ReplayFile: [["data", null]],
  Hosting: [["party", null], ["mayUpload", null], ["farLink", null, ""]],
  Library: [["decks", ["KeptDeck"]], ["reportPages", [["KeptReport"]]], ["examples", null], ["expiresAt", null], ["isDurable", null], ["practices", ["KeptPractice"], []], ["offersPractice", null, false]],
  KeptDeck: [["deck", null], ["name", null], ["pairs", null]],
  KeptReport: [["report", null], ["endedAt", null], ["settings", "Settings"], ["round", null], ["players", null], ["deckName", null], ["hasWords", null, false]],
  KeptPractice: [["practice", null], ["code", null], ["deck", null], ["deckName", null], ["pupils", null], ["isOpen", null]],
  UploadProgress: [["received", null]],
  Drafted: [],
  DeckKept: [["deck", null]],
  FilePiece: [["name", null], ["left", null], ["data", null]],
  LibraryFailure: [["reason", null], ["code", null], ["arguments", null]],
  DeckPreview: [["pairs", ["CardPair"]], ["pictures", ["PreviewPicture"]], ["reading", "Reading"]],
  PreviewPicture: [["picture", null], ["data", null]],
  Reading: [["sheets", null, []], ["columns", ["ColumnChoice"], []], ["encoding", null, null], ["canUseNames", null, false], ["notes", null, []]],
  ColumnChoice: [["number", null], ["header", null]],
  LessonPlan: [["parts", ["DeckPart"]], ["whole", "DeckPart"]],
  DeckPart: [["first", null], ["count", null], ["rounds", null]],
  WordReport: [["words", ["WordRow"]], ["pupils", ["PupilRow"]], ["teachAgain", ["WordRow"]], ["needHelp", ["PupilRow"]]],
  WordRow: [["front", null], ["back", null], ["known", null], ["asked", null]],
  PupilRow: [["name", null], ["marks", null], ["known", null], ["asked", null]],
};

export const TICKS_PER_SECOND = 60;
export const TENTHS_PER_SECOND = 10;
export const MS_PER_SECOND = 1000;
export const SUBPIXELS = 256;
export const FIELD_WIDTH_PX = 300;
export const FIELD_HEIGHT_PX = 500;
export const WIDTH = 76800;
export const HEIGHT = 128000;
export const RADII = [4608, 6144, 9216];
export const REACH = 512;
export const GENTLE_REACH = 2048;
export const SOLO = 1;
export const DUEL = 2;
export const BOARD_SIZES = [8, 12, 16, 20, 24, 30, 36];
export const DEFAULT_CARDS = 20;
export const UNTIMED_LIMIT_SECONDS = 3600;
export const NO_HANDICAP = 2;
export const AUTO_HANDICAP = 0;
export const ENDLESS = 0;
export const CARDS_PER_FACE = 2;
export const MAX_PREDICTED_TICKS = 60;
export const MAX_PAUSE_TICKS = 600;
export const MISMATCH_TENTHS = 10;
export const SHIELD_TICKS = 60;
export const MAX_NAME_LETTERS = 20;
export const BOT_MARK = "[bot]";
export const KEY_BYTES = 32;
export const HOST_SECRET_BYTES = 16;
export const MIN_CODE_LETTERS = 4;
export const MAX_CODE_LETTERS = 12;
export const SINGLE_MATCHES = 1;
export const SERIES_LENGTHS = [3, 5, 7];
export const MAX_NODES = 16;
export const SUBPROTOCOL = "fruitflip.v1";
export const FINAL_CLOSES = [1001, 1008, 1009, 1011, 1013, 4000, 4002, 4003];
export const STALE_SECONDS = 1800;
export const MATCH_HEARTBEAT_SECONDS = 0.5;
export const PLAY_HEARTBEAT_SECONDS = 1.0;
export const MATCH_SILENCE_SECONDS = 2.5;
export const IDLE_HEARTBEAT_SECONDS = 10.0;
export const IDLE_SILENCE_SECONDS = 30.0;
export const MAX_CARD_LETTERS = 200;
export const MAX_PICTURE_BYTES = 55555;
export const MAX_PICTURE_WIDTH = 300;
export const MAX_PICTURE_HEIGHT = 450;
export const PICTURES_IN_FLIGHT = 2;
export const PICTURE_SILENCE_SECONDS = 10.0;
export const PIECE_BYTES = 60000;
export const PIECES_IN_FLIGHT = 4;
export const MAX_UPLOAD_BYTES = 150000000;
export const MEGABYTE = 1000000;
export const MAX_DECK_NAME_LETTERS = 40;
export const RIGHT_ANSWER_SECONDS = 0.9;
export const WRONG_ANSWER_SECONDS = 2.8;
export const MAX_ROUNDS = 10;
export const MAX_LETTERS = 120;
export const ENCODINGS = ["UTF-8", "UTF-16", "windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258", "cp874", "cp932", "cp949", "gb18030", "big5", "mac-roman"];
export const KEPT_PICTURES = 200;
export const FIRST_RATING = 1000;
export const KEPT_SECONDS = 3000;
export const SAMPLES = 31;
export const SETTLE_SECONDS = 0.5;
export const BURST_SECONDS = 0.002;
export const FLIP_SECONDS = 0.3;
export const HURRY_SECONDS = 10;
export const LEAST_SHARE = 0.06;
export const KEPT_SNAPSHOTS = 32;
export const FIRST_RETRY_SECONDS = 0.1;
export const MAX_RETRY_SECONDS = 2.0;
export const RETRY_JITTER = 0.5;
export const GREETING_SECONDS = 10.0;
export const LENGTHS = [null, 30, 60, 120, 300];
export const FIXED_HANDICAPS = [3, 4, 6, 10, 20];
export const ROUND_COUNTS = [1, 2, 3, 4, 5, 7, 10];
export const DEFAULT_ROUNDS = 3;
export const BEFORE_PLAY = [0, 3, 4];
export const AFTER_PLAY = [1, 2, 3, 4];
export const AVATARS = ["bear", "cat", "chick", "frog", "mouse", "panda", "penguin", "rabbit"];
export const BOT_AVATAR = "robot";
export const MOST_STARS = 3;
export const Phase = {"COUNTDOWN": 0, "PLAYING": 1, "PAUSED": 2, "WAITING": 3, "CLOSING": 4, "OVER": 5};
export const WaitCause = {"ABSENCE": 0, "PICTURES": 1, "HOST": 2};
export const Venue = {"NETWORK": 0, "LOCAL": 1, "TOGETHER": 2};
export const Level = {"EASY": "easy", "MEDIUM": "medium", "HARD": "hard", "PERFECT": "perfect"};
export const Visibility = {"QUICK": 0, "PUBLIC": 1, "PRIVATE": 2};
export const CloseCode = {"STOPPED": 1001, "MALFORMED": 1008, "TOO_LONG": 1009, "FAULT": 1011, "RESTARTING": 1012, "FULL": 1013, "REPLACED": 4000, "SILENT": 4001, "PASSWORD": 4002, "BARRED": 4003, "MOVED": 4004};
export const ErrorCode = {"UNKNOWN_MODE": "unknown-mode", "NEEDS_OPPONENT": "needs-opponent", "BAD_LENGTH": "bad-length", "BAD_BOARD_SIZE": "bad-board-size", "NEEDS_TURNS": "needs-turns", "NEEDS_OWN_ROOM": "needs-own-room", "HANDICAP_NEEDS_TWO": "handicap-needs-two", "OPPONENT_LACKS_HANDICAP": "opponent-lacks-handicap", "SERIES_NEEDS_TWO": "series-needs-two", "OTHER_SERIES": "other-series", "CANNOT_PROPOSE": "cannot-propose", "OPPONENT_CANNOT_PLAY": "opponent-cannot-play", "TOO_MANY_PROPOSALS": "too-many-proposals", "SERVER_UPDATE_NEEDED": "server-update-needed", "NOTHING_TO_JOIN": "nothing-to-join", "NO_SUCH_ROOM": "no-such-room", "HOST_LEFT": "host-left", "ROOM_FULL": "room-full", "TOO_MANY_SPECTATORS": "too-many-spectators", "PLAYERS_LEFT": "players-left", "SEAT_EXPIRED": "seat-expired", "PARTY_NEEDS_TWO_SEATS": "party-needs-two-seats", "PARTY_FULL": "party-full", "PARTY_HAS_NO_PLAYERS": "party-has-no-players", "PARTY_LOCKED": "party-locked", "PARTY_PAUSED": "party-paused", "PARTY_HAS_DECK": "party-has-deck", "PARTY_ENDED": "party-ended", "NOT_THE_HOST": "not-the-host", "NO_SUCH_MEMBER": "no-such-member", "NAME_TAKEN": "name-taken", "REMOVED": "removed", "TOO_MANY_ROOMS": "too-many-rooms", "TOO_MANY_REQUESTS": "too-many-requests", "TOO_MANY_WRONG_CODES": "too-many-wrong-codes", "UPDATE_NEEDED": "update-needed", "PLAYER_NOT_HERE": "player-not-here", "PLAYER_BUSY": "player-busy", "PLAYER_NEEDS_UPDATE": "player-needs-update", "NO_CHALLENGES": "no-challenges", "BAD_CHALLENGE": "bad-challenge", "CHALLENGE_PENDING": "challenge-pending", "CHALLENGE_TOO_SOON": "challenge-too-soon", "CHALLENGE_DECLINED": "challenge-declined", "CHALLENGE_EXPIRED": "challenge-expired", "CHALLENGE_GONE": "challenge-gone", "NO_RECORDS": "no-records", "RECORD_NOT_READ": "record-not-read", "REPLAY_PRUNED": "replay-pruned", "LOOKUP_FAILED": "lookup-failed", "NO_UPLOADS": "no-uploads", "UPLOAD_TOO_LARGE": "upload-too-large", "TOO_MANY_UPLOADS": "too-many-uploads", "NO_DRAFT": "no-draft", "BAD_DECK": "bad-deck", "READING_TOO_HARD": "reading-too-hard", "DECK_TOO_LARGE": "deck-too-large", "LIBRARY_FULL": "library-full", "NO_SPACE_FOR_DECKS": "no-space-for-decks", "NO_SUCH_ITEM": "no-such-item", "REPORT_IN_USE": "report-in-use", "LIBRARY_FAILED": "library-failed", "NO_PRACTICE": "no-practice", "NOTHING_TO_ASK": "nothing-to-ask", "TOO_MANY_PRACTICES": "too-many-practices", "PRACTICE_CLOSED": "practice-closed", "PRACTICE_FULL": "practice-full", "NOT_YOUR_ROOM": "not-your-room", "DECK_DELETED": "deck-deleted", "STOPPED": "stopped", "RESTARTING": "restarting", "ROOM_MOVED": "room-moved", "REDIRECTED": "redirected", "MALFORMED": "malformed", "TOO_MANY_MESSAGES": "too-many-messages", "SERVER_FAULT": "server-fault", "SERVER_FULL": "server-full", "ADDRESS_FULL": "address-full", "REPLACED": "replaced", "SILENT": "silent", "WRONG_PASSWORD": "wrong-password", "WRONG_ADDRESS": "wrong-address", "BLANK_NAME": "blank-name", "KICKED": "kicked", "BANNED": "banned", "INVITE_NEEDED": "invite-needed", "TUNNEL_CLOSED": "tunnel-closed"};
export const SessionFailure = {"UNREACHABLE": "unreachable", "LOST": "lost", "UNREADABLE": "unreadable", "PARTY_REPLACED": "party-replaced"};
export const PartySwitch = {"LOCKED": 0, "PAUSED": 1, "MADE_UP_NAMES": 2, "LISTED": 3};
export const RoomAction = {"REMATCH": "rematch", "PLAY_AGAIN": "play-again", "PRACTISE_AGAIN": "practise-again", "WAIT_FOR_ANOTHER": "wait-for-another", "RESTART": "restart", "WITHDRAW_RESTART": "withdraw-restart", "GIVE_UP": "give-up", "EVEN_UP": "even-up", "NO_HANDICAP": "no-handicap", "READY": "ready", "NOT_READY": "not-ready", "NEXT_MATCH": "next-match", "NEW_SERIES": "new-series", "ACCEPT": "accept", "DECLINE": "decline", "WITHDRAW": "withdraw", "PROPOSE": "propose", "SAY": "say", "STAND_IN": "stand-in"};
export const PartyAction = {"START_ROUND": "start-round", "PRACTISE": "practise", "START_AGAIN": "start-again", "END_ROUND": "end-round", "REPLAY_ROUND": "replay-round", "END_PARTY": "end-party", "STUDY_ROUND": "study-round", "END_CHECK": "end-check", "SIT_OUT": "sit-out", "INVITE": "invite"};
export const FileKind = {"PREVIEW": "preview", "DECK": "deck", "REPORT": "report", "WORDS": "words", "PLAN": "plan", "STANDINGS": "standings", "QR_CODE": "qr-code"};
export const Mark = {"NOT_ASKED": 0, "KNOWN": 1, "NOT_KNOWN": 2};
/** @type {Record<string, string[]>} */
export const ARGUMENT_NAMES = {"unknown-mode": ["mode", "choices"], "needs-opponent": ["mode"], "bad-length": ["seconds", "least", "most"], "bad-board-size": ["cards", "choices"], "needs-turns": ["mode"], "other-series": ["code", "length"], "opponent-cannot-play": ["name"], "no-such-room": ["code"], "host-left": ["code"], "room-full": ["code"], "too-many-spectators": ["code"], "party-full": ["code", "members"], "party-locked": ["code"], "too-many-practices": ["most"], "practice-full": ["most"], "player-not-here": ["name"], "player-busy": ["name"], "player-needs-update": ["name"], "no-challenges": ["name"], "challenge-pending": ["name"], "challenge-too-soon": ["name", "count"], "challenge-declined": ["name"], "challenge-expired": ["name"], "upload-too-large": ["megabytes"], "bad-deck": ["detail"], "reading-too-hard": ["seconds", "megabytes"], "deck-too-large": ["megabytes"], "library-full": ["decks", "megabytes"], "malformed": ["detail"], "too-many-messages": ["limit"]};
export const AUTHOR = "The Fruitflip developers";
export const SPECIES = [{"name": "orange", "colour": [255, 149, 28]}, {"name": "apple", "colour": [226, 48, 58]}, {"name": "melon", "colour": [58, 160, 72]}];
export const SAYS_BOT = "\\w{1,7} bot\\b";
export const OWN_BOT = "([A-Z][a-z]+) bot( \\(\\d+\\))?";
export const PHRASE_SECONDS = 5;
export const PHRASE_NAMES = ["good_luck", "good_game", "well_played", "thanks", "goodbye"];
// The server fills this in: see session/modes.js.
/** @type {Record<string, import("./session/modes.js").ModeFacts>} */
export const MODES = {};
/** @type {Record<number, number>} */
export const WINDOW_COLUMNS = {"8": 4, "12": 4, "16": 4, "20": 5, "24": 6, "30": 6, "36": 9};

export const SHEET = {"columns": 6, "rows": 6, "size": "633.333% 622.222%"};
export const PICTURES = ["faces/butterfly", "faces/car", "faces/cat", "faces/crown", "faces/fish", "faces/flower", "faces/house", "faces/ice-cream", "faces/key", "faces/moon", "faces/mushroom", "faces/owl", "faces/rocket", "faces/sailboat", "faces/sun", "faces/tree", "faces/turtle", "faces/umbrella", "back", "fruit/orange", "fruit/apple", "fruit/melon", "avatars/bear", "avatars/cat", "avatars/chick", "avatars/frog", "avatars/mouse", "avatars/panda", "avatars/penguin", "avatars/rabbit", "avatars/robot", "symbols/star", "symbols/crown", "backdrop/cloud"];
export const FRUIT_PICTURE_PER_BODY = 1.25;
export const SOUNDS = {"flip": [0.0, 0.0701], "pair": [0.12, 0.4], "mismatch": [0.5701, 0.16], "hit": [0.7801, 0.12], "rival": [0.9501, 0.1], "count": [1.1001, 0.18], "go": [1.3302, 0.4], "hurry": [1.7802, 0.05], "win": [1.8802, 0.8501], "end": [2.7802, 0.73], "best": [3.5602, 1.0951]};
