/** People: who is playing here, the lobby's list of others, challenges, and preset phrases. */

/** @import { LobbyState, MatchOffers, Player, Rating } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { FIRST_RATING, PHRASE_WORDS, Phrase } from "../generated.js";
import { now } from "../session/connection.js";
import { announce, avatar, box, button, element, panel, paragraph, region, setText } from "../ui/elements.js";
import { avatarsOf } from "../ui/praise.js";
import { describeStakes, figureOf, labelOf, nameOf, withRating } from "../ui/wording.js";

/** @typedef {{player: Player, rating: Rating | null, isFree: boolean}} Row Someone else who is here. */

const PHRASE_SECONDS = 5;
/** The phrases that suit the end of a match. */
export const AFTER_PLAY = Object.values(Phrase).filter((phrase) => phrase !== Phrase.GOOD_LUCK);

/**
 * Give the rating of someone whom the lobby lists, if it is known. Without a match it is a newcomer's.
 * @param {LobbyState | null} lobby @param {Player} player @param {string} mode
 */
export function listedRating(lobby, player, mode) {
  const ratings = lobby?.details.find(({ name }) => name === player.name)?.ratings;
  if (!ratings) return null;
  return ratings.find((each) => each.mode === mode) ?? { mode, value: FIRST_RATING, isProvisional: true };
}

/** The lobby's panel of who else is here. A touch on a name is a challenge. */
export class PeoplePanel {
  /** The session and the preferences. */
  #context;
  /** The names. */
  #names;
  /** The button that turns challenges off and on. */
  #switch = button("", () => this.#toggle());

  /** @param {Context} context @param {(name: string) => void} onChallenge */
  constructor(context, onChallenge) {
    this.#context = context;
    this.#names = region("people", (/** @type {Row[]} */ rows) => [
      ...rows.map((row) => personButton(row, onChallenge)),
      rows.length === 0 && paragraph("muted", "Nobody else is here just now."),
    ]);
    /** All of it. */
    this.root = panel("Challenge someone", this.#names.root, this.#switch);
  }

  /**
   * Show the names, with their ratings in a mode.
   * @param {string} mode
   */
  show(mode) {
    const { session, preferences } = this.#context;
    const { lobby } = session.state;
    const others = lobby?.people.filter(({ name }) => name !== session.name) ?? [];
    const free = lobby?.details.filter(({ isFree }) => isFree).map(({ name }) => name) ?? [];
    this.#names.show(
      others.map((player) => ({
        player,
        rating: listedRating(lobby, player, mode),
        isFree: free.includes(player.name),
      })),
    );
    this.#label(preferences.read().allowsChallenges);
  }

  /** Turn challenges off or on, and remember it. */
  #toggle() {
    const { session, preferences } = this.#context;
    const allowsChallenges = !preferences.read().allowsChallenges;
    preferences.write({ allowsChallenges });
    session.allowChallenges(allowsChallenges);
    this.#label(allowsChallenges);
  }

  /**
   * Say what the switch would do.
   * @param {boolean} isOn
   */
  #label(isOn) {
    setText(this.#switch, isOn ? "Turn challenges off" : "Turn challenges on");
  }
}

/**
 * Make the bar that says who is playing on this device, with the way to change that.
 * @param {Context} context
 */
export function playerBar({ preferences, changePlayer }) {
  const { name } = preferences.read();
  const change = button("", changePlayer);
  change.append("Not ", element("bdi", {}, name), "?");
  const who = paragraph("", element("span", { class: "unseen" }, "Playing as "), element("bdi", {}, name));
  return box("playing", avatar(avatarsOf([{ name, isBot: false }])[0]), who, change);
}

/**
 * Make the button that challenges someone. If they are not free, the server says why.
 * @param {Row} row @param {(name: string) => void} onChallenge
 */
function personButton({ player, rating, isFree }, onChallenge) {
  const made = button("", () => onChallenge(player.name), isFree ? "person" : "person busy");
  const notes = [!isFree && "not free", rating && figureOf(rating)].filter(Boolean).join(" · ");
  made.append(
    avatar(avatarsOf([player])[0]),
    element("bdi", {}, labelOf(player)),
    " ",
    element("small", {}, notes),
  );
  return made;
}

/**
 * Make the bar that shows an open challenge. One that was received comes first.
 * @param {Context} context @param {MatchOffers | null} offers
 */
export function challengeBar({ session, sounds }, offers) {
  const offer = offers?.received ?? offers?.sent;
  if (!offer) return [];
  const [isReceived, who] = [offer === offers?.received, withRating(offer.player, offer.rating)];
  const title = isReceived ? `${who} challenges you` : `Waiting for ${who} to answer…`;
  const answer = (/** @type {boolean} */ accepts) => () =>
    session.say({ type: "AnswerChallenge", number: offer.number, accepts });
  announce(title);
  if (isReceived) sounds.play("pair");
  const buttons = box(
    "buttons",
    isReceived && button("Accept", answer(true), "primary"),
    button(isReceived ? "Decline" : "Cancel", answer(false)),
  );
  const words = box("", element("bdi", {}, title), paragraph("muted", describeStakes(offer)));
  return [element("aside", { class: "challenge", "aria-label": "Challenge" }, words, buttons)];
}

/**
 * List the choices that say some phrases, and the one that mutes them. With no person to hear, there are none.
 * @param {Context} context @param {number[]} phrases
 */
export function phraseChoices({ session, preferences }, phrases) {
  const { room } = session.state;
  const rival = room && room.seat !== null ? room.occupants[1 - room.seat] : null;
  if (!rival || rival.player.isBot) return [];
  const { arePhrasesMuted } = preferences.read();
  const toggle = () => preferences.write({ arePhrasesMuted: !arePhrasesMuted });
  const sayings = (arePhrasesMuted ? [] : phrases).map((phrase) => ({
    label: PHRASE_WORDS[phrase],
    action: () => session.say({ type: "SayPhrase", phrase }),
  }));
  return [...sayings, { label: arePhrasesMuted ? "Show phrases" : "Mute phrases", action: toggle }];
}

/**
 * Quote what was lately said in our match, unless phrases are muted.
 * @param {Context} context
 */
export function phrasesSaid({ session, preferences }) {
  const { phrases, match } = session.state;
  const recent = [...phrases].filter(([, { at }]) => now() - at < PHRASE_SECONDS);
  if (!match || recent.length === 0 || preferences.read().arePhrasesMuted) return "";
  return recent
    .map(([seat, { phrase }]) => `${nameOf(match.started, seat)}: “${PHRASE_WORDS[phrase]}”`)
    .join(" ");
}
