/** A word with the separators after it. Long words come in parts, so that they too can be cut. */
const word = /[\p{L}\p{M}\p{N}]{1,10}[^\p{L}\p{M}\p{N}]{0,3}|./gsu;

/** Each matches a word that is clearly longer than the letters that it keeps, from eight down to three. */
const longWords = [8, 7, 6, 5, 4, 3].map((kept) => new RegExp(`^(\\p{L}{${kept}})\\p{L}{2,}[^\\p{L}\\p{N}]*$`, "u"));

/**
 * Shortens each name to at most so many letters, and keeps different names different.
 * The words that tell a name from its siblings are the last to go.
 */
export function shortNames(names: readonly string[], most = 26): string[] {
  if (names.every((name) => name.length <= most)) return [...names];
  const distinct = [...new Set(names)];
  const worded = distinct.map((name) => name.match(word) ?? []);
  const forks = forksOf(worded);
  const telling = new Set(worded.flatMap((words, i) => forks[i]?.map((place) => words[place])));
  const short = new Map(distinct.filter((name) => name.length <= most).map((name) => [name, name]));
  const taken = new Set(short.values());
  const repeats = new Map<string, number>();
  for (const [i, name] of distinct.entries()) {
    if (short.has(name)) continue;
    const words = worded[i] as string[];
    const toldByOthers = [...words.keys()].filter((place) => telling.has(words[place]));
    const own = forks[i] ?? [];
    const plain = abridge(clipped(words, new Set(own), most), [...own, ...toldByOthers], most);
    let text = plain;
    // If even the words that tell the names apart do not fit, a number is appended instead.
    while (taken.has(text)) {
      repeats.set(plain, (repeats.get(plain) ?? 1) + 1);
      const number = ` #${repeats.get(plain)}`;
      text = cut(plain, most - number.length) + number;
    }
    taken.add(text);
    short.set(name, text);
  }
  return names.map((name) => short.get(name) as string);
}

/** Gives the short form of any of these names, which holds also where its siblings are not shown. */
export function shortener(names: readonly string[], most?: number): (name: string) => string {
  const short = new Map(shortNames(names, most).map((text, i) => [names[i], text]));
  return (name) => short.get(name) ?? name;
}

/** For each name, the places of the words at which it parts from another that began like it, the latest first. */
function forksOf(names: string[][]): number[][] {
  const firstSeen = new Map<string, string>();
  const forks = new Set<string>();
  for (const words of names) {
    let start = "";
    for (const next of [...words, ""]) {
      if (!firstSeen.has(start)) firstSeen.set(start, next);
      else if (firstSeen.get(start) !== next) forks.add(start);
      start += next;
    }
  }
  return names.map((words) => [...words.keys()].filter((i) => forks.has(words.slice(0, i).join(""))).reverse());
}

/** The name with an ellipsis for each run of words that are not kept. */
function spell(words: string[], kept: ReadonlySet<number>): string {
  const parts = words.map((each, place) => (kept.has(place) ? each : "…"));
  return parts.join("").replace(/[\s,._]*…+/g, "…");
}

/** Cuts the ends off the longest words, if that makes room for all that are needed: "right_shoul…x". */
function clipped(words: string[], needed: ReadonlySet<number>, most: number): string[] {
  if (spell(words, needed).length <= most) return words;
  for (const tooLong of longWords) {
    const shorter = words.map((each) => each.replace(tooLong, "$1…"));
    if (spell(shorter, needed).length <= most) return shorter;
  }
  return words;
}

/** Keeps the wanted words that fit; then as many as fit from the start, and then from the end. */
function abridge(words: string[], wanted: number[], most: number): string {
  const places = [...words.keys()];
  const kept = new Set<number>();
  const keepIfRoom = (place: number) => {
    if (kept.has(place)) return true;
    kept.add(place);
    if (spell(words, kept).length > most) kept.delete(place);
    return kept.has(place);
  };
  for (const place of wanted) keepIfRoom(place);
  for (const order of [places, places.toReversed()]) {
    for (const place of order) if (!keepIfRoom(place)) break;
  }
  return kept.size > 0 ? spell(words, kept) : `${cut(words.join(""), most - 1)}…`;
}

/** Cuts between whole characters. */
function cut(text: string, length: number): string {
  return [...text].slice(0, Math.max(1, length)).join("");
}
