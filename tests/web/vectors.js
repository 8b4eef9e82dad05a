/** Reads a job as JSON, runs the browser client's own modules on its cases, and writes the answers as JSON. */

import { readFileSync } from "node:fs";
import { Flip } from "../../client/fruitflip_web/play/match/card.js";
import { firstSeatsShare } from "../../client/fruitflip_web/play/match/scoreboard.js";
import { readMessage, writeMessage } from "../../client/fruitflip_web/session/codec.js";
import { addModes } from "../../client/fruitflip_web/session/modes.js";
import { isCardPicture, Pictures } from "../../client/fruitflip_web/session/pictures.js";
import { fruitAt, Prediction, raceScore } from "../../client/fruitflip_web/session/prediction.js";
import { TickClock } from "../../client/fruitflip_web/session/state.js";
import { avatarsOf } from "../../client/fruitflip_web/ui/avatars.js";
import { figure, setLanguage, unmarked, worded } from "../../client/fruitflip_web/ui/catalogue.js";
import { explain } from "../../client/fruitflip_web/ui/wording.js";

const JOBS = {
  read(bytes) {
    try {
      return readMessage(bytes);
    } catch {
      return "unreadable";
    }
  },
  write: writeMessage,
  predict([snapshot, tick, settings]) {
    const prediction = new Prediction(snapshot, tick, settings);
    const { played, playing, step, bounces, collisions } = prediction;
    const scores = snapshot.seats.map(({ scorecard }) => prediction.scoreWithPenalties(scorecard));
    return [played, playing, step.fruits, [bounces, collisions], scores];
  },
  aim: ([fruits, x, y, settings]) => fruitAt(fruits, { x, y }, settings) ?? null,
  race: (given) => raceScore(...given),
  clock([[tick, at], ...arrivals]) {
    const clock = new TickClock(tick, at);
    return arrivals.map(([heard, heardAt, readAt]) => {
      clock.addSample(heard, heardAt);
      return clock.read(readAt);
    });
  },
  flip(frames) {
    const flip = new Flip();
    return frames.map(([click, face, answered, seconds]) => {
      flip.click = click ?? flip.click;
      flip.receive(face, answered);
      flip.advance(seconds);
      return [flip.turn, flip.face];
    });
  },
  explain([forms, codes]) {
    setLanguage({ forms, pluralForm: (count) => count !== 1 });
    return codes.map((code) => explain({ code, reason: "the server's", arguments: ["2", "3", "4"] }));
  },
  word([script, figures, sentences]) {
    setLanguage(new Function(`return ${script}`)());
    return [...figures.map(figure), ...sentences.map((each) => worded(each))].map(unmarked);
  },
  avatars: avatarsOf,
  lead: (given) => firstSeatsShare(...given),
  isCardPicture,
  keptPictures([data, matches]) {
    const pictures = new Pictures();
    for (const [front, back] of matches) {
      const pairs = [{ front: { picture: front }, back: { picture: back } }];
      for (const { picture } of pictures.start({ pairs, seat: null })) pictures.receive({ picture, data });
    }
    return [...pictures.received.keys()].sort();
  },
};

const { job, cases, modes } = JSON.parse(readFileSync(0, "utf8"), (_, value) =>
  value?.bytes ? Uint8Array.from(value.bytes) : value,
);
addModes(modes);
const answers = cases.map((each) => JOBS[job](each));
console.log(
  JSON.stringify(answers, (_, value) => (value instanceof Uint8Array ? { bytes: [...value] } : value)),
);
