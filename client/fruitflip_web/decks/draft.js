/** The deck that the host is making: where it comes from, how the server has read it, and the host's edits. */

/** @import { CardPair, DeckPart, DeckPreview, DeckSource, LessonPlan, PairEdit, SourceFile } from "../generated.js" */
/** @import { LibraryClient } from "./library.js" */
import {
  DEFAULT_CARDS,
  ErrorCode,
  FileKind,
  MAX_DECK_NAME_LETTERS,
  MAX_UPLOAD_BYTES,
  MEGABYTE,
} from "../generated.js";
import { readRecord, writeRecord } from "../session/codec.js";
import { figure, tr } from "../ui/catalogue.js";
import { explain } from "../ui/wording.js";
import { LibraryError } from "./library.js";
import { prepare } from "./photographs.js";

/**
 * @typedef {object} Source What a draft is made from. It has one of `text`, `files`, `example` and `deck`.
 * @property {string} [name] A name for the deck.
 * @property {string} [text] A list that was typed or pasted.
 * @property {File[]} [files] The files that were chosen.
 * @property {string} [example] The name of an example.
 * @property {string} [deck] The id of a kept deck.
 */
/** @typedef {Pick<DeckSource, "sheet" | "columns" | "encoding" | "withNames">} Choices How to read the source. */
/** @typedef {{key: string, pair: CardPair, isTicked: boolean}} Row One pair of the preview, as it has been edited. */
/** @typedef {{source: Source | null, choices: Choices, edits: Map<string, Row>, added: string[]}} DraftState */

const PERCENT = 100;
const NAMED_WORDS = 3;
/** How many photographs are shrunk at once. Each takes about 50 MB of memory meanwhile. */
const SHRUNK_AT_ONCE = 3;

/**
 * Make some files a source. It is named after the one that is not a picture, if there is one.
 * @param {File[]} files
 */
export function sourceOf(files) {
  const list = files.find(({ type, name }) => !type.startsWith("image/") && !/\.hei[cf]$/i.test(name));
  return { files, name: list ? list.name.replace(/\.[^.]*$/, "") : tr("draft.pictures-name") };
}

/** The deck that the host is making. */
export class Draft {
  /** What the deck is made from; null for the server's usual cards. @type {Source | null} */
  source = null;
  /** How the host wants the source to be read. @type {Choices} */
  choices = {};
  /** What the server has read. @type {DeckPreview | null} */
  preview = null;
  /** The preview's pictures, by id. @type {Map<string, Blob>} */
  pictures = new Map();
  /** The ways to play every ticked pair, once the server has worked them out. @type {LessonPlan | null} */
  plan = null;
  /** The size of the board that the plan is for. */
  #cards = DEFAULT_CARDS;
  /** What is being done, in words; blank when the reading has ended. */
  progress = "";
  /** Why the source gives no deck; blank if it gives one. */
  problem = "";
  /** The edited rows, by the pair that each was read as. So they survive another reading. @type {Map<string, Row>} */
  #edits = new Map();
  /** The rows that the host has added, by their keys. @type {string[]} */
  #added = [];
  /** The source's files, as they are uploaded. @type {SourceFile[] | null} */
  #prepared = null;
  /** Counts the readings, so that one which is out of date is dropped. */
  #version = 0;
  /** Counts the requests for a plan, likewise. */
  #plans = 0;
  /** Talks to the server. */
  #library;
  /** Is called whenever a field has changed. */
  #onChange;

  /** @param {LibraryClient} library @param {() => void} onChange */
  constructor(library, onChange) {
    this.#library = library;
    this.#onChange = onChange;
  }

  /** The pairs, with the host's edits. @returns {Row[]} */
  get rows() {
    const read = (this.preview?.pairs ?? []).map((pair) => ({
      key: JSON.stringify(pair),
      pair,
      isTicked: true,
    }));
    const added = this.#added.flatMap((key) => this.#edits.get(key) ?? []);
    return [...read.map((row) => this.#edits.get(row.key) ?? row), ...added];
  }

  /** The rows that are in the deck. */
  get ticked() {
    return this.rows.filter(({ isTicked }) => isTicked);
  }

  /** Whether the host has changed any pair. */
  get isEdited() {
    return this.#editsToSend().length > 0;
  }

  /** A name for the deck, if the host gives none: its file's, or its first few words. */
  get usualName() {
    const words = this.ticked.slice(0, NAMED_WORDS).map(({ pair }) => pair.front.text);
    return [...(this.source?.name ?? words.join(", "))].slice(0, MAX_DECK_NAME_LETTERS).join("");
  }

  /**
   * Make the deck from something else. Edits are kept only while the host goes on typing.
   * @param {Source | null} source
   */
  load(source) {
    if (source?.text === undefined || this.source?.text === undefined) {
      [this.#edits, this.#added, this.choices, this.preview] = [new Map(), [], {}, null];
    }
    [this.source, this.#prepared] = [source, null];
    this.choose({});
  }

  /** All that the host has chosen and changed. @returns {DraftState} */
  get state() {
    return { source: this.source, choices: this.choices, edits: this.#edits, added: this.#added };
  }

  /**
   * Go on with a draft from before a reload.
   * @param {DraftState} state
   */
  resume({ source, choices, edits, added }) {
    [this.source, this.#edits, this.#added, this.#prepared] = [source, edits, added, null];
    this.choose(choices);
  }

  /**
   * Read the source again, in another way.
   * @param {Choices} changes
   */
  choose(changes) {
    Object.assign(this.choices, changes);
    this.#version += 1;
    const version = this.#version;
    [this.problem, this.plan] = ["", null];
    this.#report(this.source ? tr("draft.reading") : "");
    const read = async () => version === this.#version && this.source && this.#readPreview(version);
    this.#library.run(read).catch((error) => version === this.#version && this.fail(error));
    this.#replan();
  }

  /**
   * Plan for another size of board.
   * @param {number} cards
   */
  planFor(cards) {
    if (cards === this.#cards) return;
    this.#cards = cards;
    this.#replan();
  }

  /** Ask the server how the deck can be played, once any reading has ended. A deck that it refuses has no plan. */
  #replan() {
    this.#plans += 1;
    const number = this.#plans;
    const ask = () => this.#library.download({ kind: FileKind.PLAN, cards: this.#cards });
    const plan = async () => {
      if (number !== this.#plans || this.preview === null || this.source === null) return;
      const file = await this.#withEdits(null, ask).catch(() => null);
      if (number !== this.#plans) return;
      this.plan = file && /** @type {LessonPlan} */ (readRecord("LessonPlan", file.bytes));
      this.#onChange();
    };
    this.#library.run(plan);
  }

  /**
   * Change a row, or add one that has no key yet.
   * @param {Row} row
   */
  edit(row) {
    const key = row.key || `added ${this.#added.length}`;
    if (!row.key) this.#added.push(key);
    this.#edits.set(key, { ...row, key });
    this.#replan();
    this.#onChange();
  }

  /**
   * Store the deck with its edits, once any reading has ended, and give its id.
   * @param {string} name @param {boolean} isListed @param {string | null} replaces
   * @param {DeckPart | null} part The only pairs to store.
   * @returns {Promise<string | null>} Null if the source gives no deck.
   */
  keep(name, isListed, replaces, part = null) {
    const store = () =>
      this.#library.ask({ type: "KeepDeck", name: name || this.usualName, isListed, replaces });
    return this.#library.run(async () => this.preview && (await this.#withEdits(part, store)).deck);
  }

  /**
   * Upload any edits, and then make a request that uses them.
   * @template Answer
   * @param {DeckPart | null} part @param {() => Promise<Answer>} request
   */
  #withEdits(part, request) {
    const send = async () => {
      const edits = this.#editsToSend(part);
      if (edits.length > 0) await this.#library.upload(writeRecord("DeckEdits", { edits }));
      return request();
    };
    return send().catch(async (error) => {
      if (error.problem?.code !== ErrorCode.NO_DRAFT) throw error;
      await this.#sendSource(); // The server has dropped the draft, as it does with a lost connection.
      return send();
    });
  }

  /**
   * List the edits as the server takes them. With a part, every other pair is left out.
   * @param {DeckPart | null} part
   * @returns {PairEdit[]}
   */
  #editsToSend(part = null) {
    const kept = new Set(
      this.ticked.slice(part?.first, part ? part.first + part.count : undefined).map(({ key }) => key),
    );
    return this.rows.flatMap(({ key, pair }, index) => {
      if (kept.has(key) && key === JSON.stringify(pair)) return [];
      return [{ index, words: kept.has(key) ? [pair.front.text, pair.back.text] : null }];
    });
  }

  /**
   * Have the server read the source, and show what it made of it.
   * @param {number} version
   */
  async #readPreview(version) {
    await this.#sendSource();
    const { bytes } = await this.#library.download({ kind: FileKind.PREVIEW });
    if (version !== this.#version) return;
    const preview = /** @type {DeckPreview} */ (readRecord("DeckPreview", bytes));
    this.pictures = new Map(preview.pictures.map(({ picture, data }) => [picture, new Blob([data.slice()])]));
    this.preview = preview;
    this.#report("");
  }

  /** Make the source the draft on the server. */
  async #sendSource() {
    const { deck, example } = this.source ?? {};
    if (deck) return this.#library.ask({ type: "OpenDeck", deck });
    const language = { locale: navigator.language, language: document.documentElement.lang };
    const bytes = writeRecord("DeckSource", {
      files: await this.#files(),
      example,
      ...this.choices,
      ...language,
    });
    const isLong = this.source?.files !== undefined;
    await this.#library.upload(bytes, (share) => {
      const percent = figure(`${Math.round(share * PERCENT)}%`);
      if (isLong && this.progress)
        this.#report(share < 1 ? tr("draft.uploading", { percent }) : tr("draft.reading"));
    });
    return this.#library.ask({ type: "ReadDeck" });
  }

  /** Give the source's files, as they are uploaded. They are refused as soon as they are too large. */
  async #files() {
    const source = this.source;
    if (source?.text !== undefined)
      return [{ name: `${tr("draft.your-list")}.txt`, data: new TextEncoder().encode(source.text) }];
    const [files, prepared] = [source?.files ?? [], this.#prepared ?? []];
    while (prepared.length < files.length && source === this.source) {
      this.#report(tr("draft.preparing", { done: prepared.length, count: files.length }));
      const next = files.slice(prepared.length, prepared.length + SHRUNK_AT_ONCE);
      checkSize([
        ...prepared.map(({ data }) => data.length),
        ...next.map(({ size, type }) => (type.startsWith("image/") ? 0 : size)),
      ]);
      prepared.push(...(await Promise.all(next.map(prepare)).catch(unreadable)));
    }
    if (source === this.source) this.#prepared = prepared;
    return prepared;
  }

  /**
   * Say what is being done.
   * @param {string} progress
   */
  #report(progress) {
    this.progress = progress;
    this.#onChange();
  }

  /**
   * Say why the source gives no deck.
   * @param {unknown} error
   */
  fail(error) {
    if (!(error instanceof LibraryError)) throw error;
    [this.preview, this.problem] = [null, explain(error.problem)];
    this.#report("");
  }
}

/**
 * Refuse files whose sizes add up to more than the server takes.
 * @param {number[]} sizes
 */
function checkSize(sizes) {
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_UPLOAD_BYTES)
    throw new LibraryError({
      code: ErrorCode.UPLOAD_TOO_LARGE,
      arguments: [String(MAX_UPLOAD_BYTES / MEGABYTE)],
    });
}

/**
 * Refuse a file that the browser could not open, such as a folder.
 * @returns {never}
 */
function unreadable() {
  throw new LibraryError({ code: ErrorCode.BAD_DECK, arguments: [tr("draft.file-unreadable")] });
}
