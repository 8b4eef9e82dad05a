/** People: who is playing here, the lobby's list of others, challenges, and preset phrases. */

/** @import { LobbyState, MatchOffers, Player, Rating } from "../generated.js" */
/** @import { Context } from "../main.js" */
import { FIRST_RATING, MAX_NAME_LETTERS, PHRASE_NAMES, PHRASE_SECONDS, RoomAction } from "../generated.js";
import { now } from "../session/connection.js";
import { dotted, tr } from "../ui/catalogue.js";
import { announce, avatar, box, button, element, paragraph, verbatim } from "../ui/elements.js";
import { labelled, textBox } from "../ui/forms.js";
import { cleanName } from "../ui/names.js";
import { describeStakes, figureOf, labelOf, withRating } from "../ui/wording.js";

/** @typedef {{player: Player, rating: Rating | null, isFree: boolean}} Row Someone else who is here. */

/** Marks where a name goes in a sentence. No sentence has this character. */
const NAME_MARK = "\0";
/** A name is looked for once the typing has stopped for this long. */
const TYPING_MS = 350;

/**
 * Give a sentence as text and elements. Its gap `name` is isolated, so that a right-to-left name cannot reorder it.
 * @param {string} key @param {string} name @param {Record<string, string>} gaps Its other gaps.
 */
export function withName(key, name, gaps = {}) {
  const [before, after] = tr(key, { ...gaps, name: NAME_MARK }).split(NAME_MARK);
  return [before, verbatim(name), after];
}

/**
 * Give a listed player's rating in a mode, if it is known. Before their first match it is FIRST_RATING.
 * @param {LobbyState | null} lobby @param {Player} player @param {string} mode
 */
export function listedRating(lobby, player, mode) {
  const ratings = lobby?.details.find(({ name }) => name === player.name)?.ratings;
  if (!ratings) return null;
  return ratings.find((each) => each.mode === mode) ?? { mode, value: FIRST_RATING, isProvisional: true };
}

/**
 * List the other people in the lobby, with their ratings in a mode.
 * @param {Context} context @param {string} mode
 * @returns {Row[]}
 */
export function othersHere({ session }, mode) {
  const { lobby } = session.state;
  const free = lobby?.details.filter(({ isFree }) => isFree).map((each) => each.name) ?? [];
  return (lobby?.people ?? [])
    .filter((player) => player.name !== session.state.name)
    .map((player) => ({
      player,
      rating: listedRating(lobby, player, mode),
      isFree: free.includes(player.name),
    }));
}

/**
 * Make the button that turns challenges off and on.
 * @param {Context} context
 */
export function challengeSwitch({ session, preferences }) {
  const label = () =>
    tr(preferences.read().allowsChallenges ? "people.challenges-off" : "people.challenges-on");
  const made = button(label(), () => {
    const allowsChallenges = !preferences.read().allowsChallenges;
    preferences.write({ allowsChallenges });
    session.allowChallenges(allowsChallenges);
    made.textContent = label();
  });
  return made;
}

/**
 * Make the box that finds people by name. It is shown only if the lobby has more than it can list.
 * @param {(text: string) => void} find
 */
export function searchBox(find) {
  const input = textBox("", MAX_NAME_LETTERS);
  const root = labelled(tr("people.find"), input);
  let typing = 0;
  const findSoon = () => {
    clearTimeout(typing);
    typing = setTimeout(() => find(cleanName(input.value)), TYPING_MS);
  };
  input.oninput = findSoon;
  /** @param {LobbyState} lobby */
  const update = ({ hasMore, search }) => {
    if (search !== cleanName(input.value)) findSoon(); // A new connection has no search.
    root.hidden = !(hasMore || search || input.value);
  };
  return { root, update };
}

/**
 * Make the button that challenges someone. If they are not free, the server says why.
 * @param {Row} row @param {(name: string) => void} onChallenge
 */
export function personButton({ player, rating, isFree }, onChallenge) {
  const made = button("", () => onChallenge(player.name), isFree ? "person" : "person busy");
  const notes = dotted([!isFree && tr("people.busy"), rating && figureOf(rating)]);
  made.append(avatar([player]), verbatim(labelOf(player)), " ", element("small", {}, notes));
  return made;
}

/**
 * Make the bar that shows an open challenge. A received challenge hides a sent one.
 * @param {Context} context @param {MatchOffers | null} offers
 */
export function challengeBar({ session, sounds }, offers) {
  const offer = offers?.received ?? offers?.sent;
  if (!offer) return [];
  const [isReceived, who] = [offer === offers?.received, withRating(offer.player, offer.rating)];
  const title = tr(isReceived ? "challenge.received" : "challenge.sent", { name: who });
  const answer = (/** @type {boolean} */ accepts) => () =>
    session.say({ type: "AnswerChallenge", number: offer.number, accepts });
  announce(title);
  if (isReceived) sounds.play("pair");
  const buttons = box(
    "buttons",
    isReceived && button(tr("challenge.accept"), answer(true), "primary"),
    button(tr(isReceived ? "challenge.decline" : "button.cancel"), answer(false)),
  );
  const words = box("", element("bdi", {}, title), paragraph("muted", describeStakes(offer)));
  return [element("aside", { class: "challenge", "aria-label": tr("challenge.label") }, words, buttons)];
}

/**
 * List a dialog's choices for saying some phrases and for muting them, if the room allows phrases.
 * @param {Context} context @param {number[]} phrases
 */
export function phraseChoices({ session, preferences }, phrases) {
  if (!session.state.room?.actions.includes(RoomAction.SAY)) return [];
  const { arePhrasesMuted } = preferences.read();
  const toggle = () => preferences.write({ arePhrasesMuted: !arePhrasesMuted });
  const sayings = (arePhrasesMuted ? [] : phrases).map((phrase) => ({
    label: tr(`phrase.${PHRASE_NAMES[phrase]}`),
    action: () => session.say({ type: "SayPhrase", phrase }),
  }));
  return [...sayings, { label: tr(arePhrasesMuted ? "phrase.show" : "phrase.mute"), action: toggle }];
}

/**
 * Quote the phrases that were said in the last few seconds, unless phrases are muted.
 * @param {Context} context
 */
export function phrasesSaid({ session, preferences }) {
  const { phrases, room } = session.state;
  const recent = [...phrases].filter(([, { at }]) => now() - at < PHRASE_SECONDS);
  if (!room || recent.length === 0 || preferences.read().arePhrasesMuted) return "";
  return recent
    .map(([seat, { phrase }]) =>
      tr("people.said", {
        name: seat === room.seat ? tr("players.you") : (room.occupants[seat]?.player.name ?? ""),
        phrase: tr(`phrase.${PHRASE_NAMES[phrase]}`),
      }),
    )
    .join(" ");
}
