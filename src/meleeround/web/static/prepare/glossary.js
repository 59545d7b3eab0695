// The words that forms offer, from the server, and how to show them.

import { h } from "../dom.js";
import { get } from "../link.js";

let known;

export async function glossary() {
  if (!known) {
    const [found, { powers }] = await Promise.all([get("glossary"), get("files")]);
    known = { ...found, powers };
  }
  return known;
}

/** "Limb overflow" for `limb_overflow`. */
export const titled = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ").replace(/^d ratio/, ".D. ratio");

/** The server puts keys and values in backticks. */
export const marked = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("b", part) : part));

/** A message about a file, for someone who has a form in front of them: the example loses its key. */
export const forForms = (message) => marked(message.replace(/as in `\w+: ([^`]+)`/g, "as in `$1`").replaceAll(".`.", ".`"));
