// The question that the page shows, as it stands after the # of the URL so that a link shares it.

import type { Play } from "../engine/protocol";

export const VIEWS = ["solve", "play", "strategy", "table", "quotient", "sequence", "atlas"] as const;

export type View = (typeof VIEWS)[number];
export type Fields = Readonly<Record<string, string | undefined>>;
export type Address = Fields & { readonly view: View };

const impliedView = (fields: Fields): View => (fields.game ? "quotient" : "solve");

/** A plus is a sum, unless the link was encoded as a form is, with %2B for the sums. */
function decode(text: string): string {
  const encoded = /%2B/i.test(text) ? text : text.replaceAll("+", "%2B");
  return new URLSearchParams(`text=${encoded}`).get("text") ?? "";
}

export function parse(hash: string): Address {
  const split = (pair: string) => /^([^=]*)=?(.*)$/s.exec(pair)?.slice(1) ?? [];
  const pairs = hash.slice(1).split("&").filter(Boolean).map(split);
  const fields: Fields = Object.fromEntries(
    pairs.map(([key = "", value = ""]) => [key.toLowerCase(), decode(value)]),
  );
  const wanted = fields.view?.toLowerCase() ?? impliedView(fields);
  return { ...fields, view: VIEWS.find((view) => view === wanted) ?? "solve" };
}

export function link({ view, ...fields }: Address): string {
  const encode = (text: string) => new URLSearchParams({ text }).toString().slice("text=".length);
  const readable = (text: string) =>
    encode(text)
      .replaceAll("+", "%20")
      .replace(/%(2[89BCF]|3B)/g, decodeURIComponent);
  const pairs = Object.entries(fields).flatMap(([key, value]) =>
    value || (value === "" && key === "position") ? [`${key}=${readable(value)}`] : [],
  );
  const goesWithoutSaying = view === "solve" && impliedView(fields) === view && pairs.length > 0;
  return `#${[...(goesWithoutSaying ? [] : [`view=${view}`]), ...pairs].join("&")}`;
}

export function isMisere(address: Fields): boolean {
  return /^mis[eè]re$/i.test(address.play?.trim() ?? "");
}

export function normalPlay(address: Fields): Play {
  return address.groups === "extra-move" ? "extra-move" : "normal";
}

export function chosenPlay(address: Fields): Play {
  return isMisere(address) ? "misere" : normalPlay(address);
}
