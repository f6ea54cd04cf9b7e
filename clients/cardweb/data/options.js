// The two forms that are the page's own, since they are about this browser: its options, and its
// player's name. Each answers `ask_sheet` and `fill_in` as the room would.

import { followAwakeOption } from "./awake.js";
import { looks } from "./design.js";
import { keep, kept } from "./kept.js";
import { followSoundOptions } from "./sound.js";

const FACES = "fox bear panda cat owl rabbit frog dog penguin tabby".split(" ");
const GROUNDS = 8;
const SWITCHES = {
  sound: "Sound",
  loud: "Sound even when the phone is on silent",
  awake: "Keep the screen on",
  cover: "Keep my cards face down among friends",
  four_colours: "A colour for each suit",
  large_text: "Large text",
  motion: "Motion",
};
/** A TV holds no cards, and its text is as large as will fit. */
const NOT_FOR_TV = ["loud", "cover", "large_text"];

/** @type {Omit<Sheets.Field, "key" | "label" | "kind">} */
const BLANK = { value: "", shown: "", help: "", choices: [], error: "" };

/**
 * @param {string} title
 * @param {Sheets.Field[]} fields
 * @param {string} submit
 * @param {boolean} finished Whether it has been sent, with nothing wrong.
 * @returns {Sheets.Answer}
 */
function answer(title, fields, submit, finished) {
  const unchanging = { subtitle: "", live: false, again_ms: null, pages: [], offers: [] };
  const groups = [{ title: "", fields }];
  /** @type {Sheets.Form} */
  const form = { kind: "form", title, groups, submit, doubt: "", error: "", ...unchanging };
  return { type: "sheet", about: "", body: finished ? null : form, done: "" };
}

/** @param {Wire} request */
const isSent = (request) => request.type === "fill_in" && !request.draft;

/** @param {Wire} request */
const valuesOf = (request) => /** @type {Record<string, string>} */ (request.values ?? {});

/** @param {Wire} request Each switch works as soon as it is pressed. */
function options(request) {
  for (const [key, text] of Object.entries(valuesOf(request))) {
    keep({ [key]: key in SWITCHES ? text === "on" : text });
  }
  followSoundOptions();
  followAwakeOption();
  const keys = /** @type {(keyof SWITCHES)[]} */ (Object.keys(SWITCHES));
  /** @type {Sheets.Field[]} */
  const switches = keys
    .filter((key) => key !== "loud" || navigator.audioSession)
    .filter((key) => location.pathname !== "/tv" || !NOT_FOR_TV.includes(key))
    .map((key) => ({
      ...BLANK,
      key,
      label: SWITCHES[key],
      kind: "switch",
      value: kept[key] ? "on" : "off",
    }));
  const samples = [lookField("table", "Table"), lookField("back", "Card back")];
  return answer("Options", [...samples, ...switches], "Done", isSent(request));
}

/**
 * @param {"table" | "back"} key
 * @param {string} label
 * @returns {Sheets.Field}
 */
function lookField(key, label) {
  const choices = looks(`${key}s`).map((choice) => ({ ...choice, sample: key }));
  const { value } = choices.find((choice) => choice.value === kept[key]) ?? choices[0];
  return { ...BLANK, key, label, kind: "choice", value, choices };
}

/** @param {Wire} request About "new", it offers a PIN too. The door reads what was typed. */
function naming(request) {
  const { name = kept.name, face = kept.face, new_pin: pin = "" } = valuesOf(request);
  const sent = isSent(request);
  const error = sent && !name.trim() ? "Give a name, so that the others know you." : "";
  const isPin = /^([0-9]{4,12})?$/.test(pin.trim());
  const pinError = sent && !isPin ? "A PIN has 4 to 12 digits. You may also leave it empty." : "";
  const finished = sent && !error && !pinError;
  const input = { autofocus: true, maxlength: 12, autocomplete: "nickname", enterkeyhint: "go" };
  const choices = FACES.map((animal, n) => ({
    value: animal,
    label: animal,
    face: { face: animal, ground: n % GROUNDS },
  }));
  /** @type {Sheets.Field[]} */
  const fields = [
    { ...BLANK, key: "name", label: "Your name", kind: "text", value: name, error, input },
    { ...BLANK, key: "face", label: "Your face", kind: "choice", value: face, choices },
  ];
  if (request.about === "new") {
    const help = "4 to 12 digits. With it, the room knows you on any new phone or browser.";
    const digits = { inputmode: "numeric", autocomplete: "off", maxlength: 12 };
    const label = "A PIN, if you like";
    fields.push({
      ...BLANK,
      key: "new_pin",
      label,
      kind: "secret",
      help,
      error: pinError,
      input: digits,
    });
  }
  return {
    ...answer("cardd", fields, request.about === "new" ? "Join" : "Save", finished),
    about: String(request.about),
  };
}

/** @type {Record<string, ((request: Wire) => Sheets.Answer) | undefined>} By name. */
export const OWN_SHEETS = { options, name: naming };
