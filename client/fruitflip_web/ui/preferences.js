/** What the browser remembers of everyone who plays on it: each one's secret, choices and best scores. */

/** @import { Join, Settings } from "../generated.js" */
import { KEPT_SECONDS, KEY_BYTES, MAX_NAME_LETTERS, MODES, MS_PER_SECOND, Visibility } from "../generated.js";
import { Store } from "./store.js";

/** @typedef {ReturnType<typeof newProfile>} Profile What is remembered of one player. */
/** @typedef {ReturnType<typeof openDevice>} Device The values that every tab shares, in localStorage. */
/** @typedef {{name: string, secret: number[], removedAt: number}} Removal A player whom a host has removed. */

const VERSION = 2;
/** How long a removed player's secret is kept, so that deleting their profile does not undo the removal. */
const KEPT_REMOVAL_MS = 24 * 60 * 60 * MS_PER_SECOND;

/**
 * Make the profile of someone who has not played here.
 * @param {string} name
 */
export function newProfile(name) {
  return {
    /** The name that they play under. */
    name,
    /** The random bytes that the server knows them by. */
    secret: [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))],
    /** When a host last removed them, in milliseconds since 1970; 0 if none has. */
    removedAt: 0,
    /** When their unfinished match began, in milliseconds since 1970; 0 if they have none. */
    unfinishedSince: 0,
    /** The code of the room or the party that it was played in. */
    unfinishedCode: /** @type {string | null} */ (null),
    /** Whether other players' phrases are hidden. */
    arePhrasesMuted: false,
    /** Whether other players may challenge them. */
    allowsChallenges: true,
    /** The mode last chosen in the lobby. */
    mode: "medley",
    /** The request for the game last started in the lobby. */
    lastGame: /** @type {Join | null} */ (null),
    /** The modes that need no lesson any more. */
    explained: /** @type {string[]} */ ([]),
    /** The best solo scores, by `bestKey`. */
    bests: /** @type {Record<string, number>} */ ({}),
  };
}

/**
 * Forget the last game, if the server no longer has its mode.
 * @param {Profile} profile
 * @returns {Profile}
 */
function withKnownModes(profile) {
  const options = profile.lastGame?.options;
  return options && !(options.mode in MODES) ? { ...profile, lastGame: null } : profile;
}

/**
 * Convert a request that version 1 stored. Two of its fields had other names, and its parties were listed.
 * @param {(Join & {wish?: Join["options"], door?: number}) | null} stored
 * @returns {Join | null}
 */
export function upgradeRequest(stored) {
  if (stored?.type !== "Join") return stored;
  const { wish, door, ...rest } = stored;
  return { ...rest, options: wish, visibility: rest.rounds ? Visibility.PRIVATE : door };
}

/**
 * Bring stored values up to the present format. Version 1 had one player.
 * @param {Partial<Profile> & {version?: number, isMuted?: boolean}} stored
 */
function upgrade(stored) {
  const { version = 1, isMuted = false, ...own } = stored;
  if (version >= VERSION) return stored;
  const profile = { ...newProfile(""), ...own };
  profile.lastGame = upgradeRequest(profile.lastGame);
  return { version: VERSION, isMuted, profiles: [profile] };
}

/** Open the values that every tab shares. They are kept after the tabs are closed. */
export function openDevice() {
  const defaults = {
    /** The version of the stored format. */
    version: VERSION,
    /** Whether sound is off. */
    isMuted: false,
    /** The players, the latest first. */
    profiles: /** @type {Profile[]} */ ([]),
    /** The players whose profiles were deleted soon after a host removed them. */
    removals: /** @type {Removal[]} */ ([]),
  };
  return new Store("localStorage", defaults, upgrade);
}

/**
 * Give a name's plain form, which ignores case, spacing and invisible characters.
 * @param {string} name
 */
function plainForm(name) {
  const seen = name.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return seen.trim().replace(/\s+/g, " ").toUpperCase();
}

/**
 * Find the entry with a name, comparing plain forms.
 * @template {{name: string}} Named
 * @param {Named[]} everyone @param {string} name
 */
export function findByName(everyone, name) {
  return everyone.find((each) => plainForm(each.name) === plainForm(name));
}

/**
 * List the removals that are recent enough to be kept.
 * @param {Removal[]} removals
 */
function recent(removals) {
  return removals.filter(({ removedAt }) => Date.now() - removedAt < KEPT_REMOVAL_MS);
}

/**
 * Move a player's profile to the front, or make a new one. A new player takes over any unnamed profile.
 * @param {Device} device @param {string} name
 */
export function choosePlayer(device, name) {
  const { profiles, removals } = device.read();
  const known = findByName(profiles, name) ?? findByName(profiles, "");
  const removal = findByName(recent(removals), name);
  const chosen = { ...newProfile(name), ...removal, ...known, name: known?.name || name };
  device.write({
    profiles: [chosen, ...profiles.filter((profile) => profile !== known)],
    removals: recent(removals).filter((each) => each !== removal),
  });
  return new Preferences(device, chosen);
}

/**
 * Put a player from another browser first on this device. If someone else here has their name, they get a number.
 * @param {Device} device @param {string} name @param {number[]} secret
 */
export function addPlayer(device, name, secret) {
  const { profiles } = device.read();
  const known = profiles.find((profile) => String(profile.secret) === String(secret));
  const numbered = profiles.map((_, count) => ` ${count + 2}`);
  const names = ["", ...numbered].map(
    (end) => [...name].slice(0, MAX_NAME_LETTERS - end.length).join("") + end,
  );
  const added = known ?? { ...newProfile(names.find((each) => !findByName(profiles, each)) ?? name), secret };
  device.write({ profiles: [added, ...profiles.filter((profile) => profile !== known)] });
}

/**
 * Delete a player's profile. If a host has just removed them, keep their secret, so that they stay removed.
 * @param {Device} device @param {string} name
 */
export function forgetPlayer(device, name) {
  const { profiles, removals } = device.read();
  const gone = findByName(profiles, name);
  if (gone === undefined) return;
  device.write({
    profiles: profiles.filter((profile) => profile !== gone),
    removals: recent([...removals, { name, secret: gone.secret, removedAt: gone.removedAt }]),
  });
}

/** One player's profile. If another tab deletes it, this tab keeps a copy until its player changes. */
export class Preferences {
  /** Where the profile is stored. */
  #device;
  /** The profile as last written. */
  #profile;

  /** @param {Device} device @param {Profile} profile */
  constructor(device, profile) {
    this.#device = device;
    this.#profile = profile;
  }

  /**
   * Tell whether a stored profile is this player's.
   * @param {Profile} profile
   */
  #isOwn({ secret }) {
    return String(secret) === String(this.#profile.secret);
  }

  /** Give the profile. */
  read() {
    return withKnownModes(this.#device.read().profiles.find((each) => this.#isOwn(each)) ?? this.#profile);
  }

  /**
   * Change some of the profile's values.
   * @param {Partial<Profile>} changes
   */
  write(changes) {
    this.#profile = { ...this.read(), ...changes };
    const profiles = this.#device.read().profiles.map((each) => (this.#isOwn(each) ? this.#profile : each));
    this.#device.write({ profiles });
  }

  /**
   * Change the player's name, unless someone else on this device has it. Tell whether it was changed.
   * @param {string} name
   */
  rename(name) {
    const other = findByName(this.#device.read().profiles, name);
    if (other && !this.#isOwn(other)) return false;
    this.write({ name });
    return true;
  }
}

/**
 * Tell whether a player has lately left a match without seeing its end. Only the server knows how it stands.
 * @param {Profile} profile
 */
export function hasUnfinishedMatch({ unfinishedSince }) {
  return Date.now() - unfinishedSince < KEPT_SECONDS * MS_PER_SECOND;
}

/**
 * Note that the guest needs no lesson in a mode any more.
 * @param {Preferences} preferences @param {string} mode
 */
export function noteExplained(preferences, mode) {
  preferences.write({ explained: [...new Set([...preferences.read().explained, mode])] });
}

/**
 * Give the key under which a best score is stored. It is the same in every language.
 * @param {Pick<Settings, "mode" | "cards" | "seconds" | "gentle">} settings
 */
export function bestKey({ mode, cards, seconds, gentle }) {
  return `${mode}-${cards}-${seconds}${gentle ? "-gentle" : ""}`;
}
