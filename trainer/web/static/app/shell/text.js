// The page's Greek, from lexicon/page/.
let text = {};
let pictures = new Set();

export async function loadText() {
  const page = await (await fetch("api/page")).json();
  text = page.text;
  pictures = new Set(page.pictures);
}

/** t("table.turn", { name }) reads `turn` in table.toml. A { one, many } entry goes by `count`. */
export function t(key, facts = {}) {
  let entry = key.split(".").reduce((table, name) => table?.[name], text);
  if (entry === undefined) throw new Error(`No text for ${key}`);
  if (entry.many) entry = facts.count === 1 ? entry.one : entry.many;
  return typeof entry === "string" ? entry.replace(/\{(\w+)\}/g, (_, name) => facts[name]) : entry;
}

/** The bundled drawing of an emoji, if there is one. Named as scripts/pictures.py names it. */
export function pictureFile(emoji) {
  const points = [...emoji.replaceAll("\ufe0f", "")].map((character) => character.codePointAt(0).toString(16));
  const name = `${points.join("-")}.svg`;
  return pictures.has(name) ? `pictures/${name}` : null;
}

export const shortDate = (iso) => new Date(iso).toLocaleDateString("el-GR", { day: "numeric", month: "short" });
export const listed = (names) => new Intl.ListFormat("el").format(names);
