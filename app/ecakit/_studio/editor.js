// The script editor: a plain text area, whose letters are clear, over a colored copy with the problems at their lines.
import { byId, make } from "./dom.js";
import { EXAMPLES } from "./examples.js";

const DRAFT = "ecakit.script";
// Milliseconds without typing before the script is checked.
const PAUSE = 350;
// Characters. Coloring a longer script at each key would be felt.
const LONGEST_COLORED = 30_000;
const MARKUP = /(<!--[^]*?(?:-->|$))|<[/?!]?[A-Za-z_](?:"[^"<]*"|'[^'<]*'|[^<>])*>?/g;

const escaped = (text) => text.replace(/[<>&"]/g, (letter) => `&${{ "<": "lt", ">": "gt", "&": "amp", '"': "quot" }[letter]};`);

/** The text in pieces, each with the class of its color. */
function* pieces(text) {
  let at = 0;
  for (const found of text.length > LONGEST_COLORED ? [] : text.matchAll(MARKUP)) {
    yield [text.slice(at, found.index), "words"];
    at = found.index + found[0].length;
    if (found[1]) yield [found[0], "comment"];
    else for (const [part] of found[0].matchAll(/^<[^\s>]*|"[^"]*"|'[^']*'|[/?]?>|[^"'>/?]+|[^]/g)) {
      yield [part, /^["']/.test(part) ? "value" : /^<|>$/.test(part) ? "tag" : "name"];
    }
  }
  yield [text.slice(at), "words"];
}

export class Editor {
  #area = byId("source");
  #problems = [];
  #timer = 0;

  constructor(connection) {
    this.connection = connection;
    this.#area.value = storage((store) => store.getItem(DRAFT)) ?? Object.values(EXAMPLES)[0];
    this.#area.oninput = () => {
      storage((store) => store.setItem(DRAFT, this.text));
      this.#paint();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#check(), PAUSE);
    };
    byId("examples").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
    byId("examples").onchange = ({ target }) => {
      this.#load(EXAMPLES[target.value]);
      target.value = "";
    };
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = async ({ target }) => {
      this.#load(decoded(new Uint8Array(await target.files[0].arrayBuffer())));
      target.value = "";
    };
    byId("save").onclick = () => {
      const download = this.text.trimStart().startsWith("<") ? "script.xml" : "script.txt";
      make("a", { download, href: URL.createObjectURL(new Blob([this.text])) }).click();
    };
    connection.on("open", () => this.#check());
    this.#paint();
  }

  get text() {
    return this.#area.value;
  }

  /** Add a gesture to the block that the cursor is in, or else to the last. Plain text becomes a block's speech. */
  addBehavior(lexeme) {
    const line = `  ${gestureElement(lexeme)}\n`;
    const ends = [...this.text.matchAll(/[ \t]*<\/(?:\w+:)?bml\s*>/gi)].map(({ index }) => index);
    const end = ends.find((index) => index >= this.#area.selectionStart) ?? ends.at(-1);
    if (end !== undefined) return this.#replace(end, end, this.text[end - 1] === "\n" ? line : `\n${line}`);
    if (this.text.trimStart().startsWith("<")) return this.#replace(this.#area.selectionEnd, this.#area.selectionEnd, line);
    const speech = this.text.trim() && `  <speech id="s"><text>${escaped(this.text.trim())}</text></speech>\n`;
    this.#replace(0, this.text.length, `<bml>\n${speech}${line}</bml>\n`);
  }

  #load(text) {
    this.#replace(0, this.text.length, text);
    this.#area.setSelectionRange(0, 0);
    this.#area.closest(".editor").scrollTop = 0;
  }

  /** As if typed, so that Ctrl+Z undoes it. */
  #replace(start, end, text) {
    this.#area.focus();
    this.#area.setSelectionRange(start, end);
    if (!document.execCommand("insertText", false, text)) this.#area.setRangeText(text);
    this.#area.oninput();
  }

  async #check() {
    const script = this.text;
    const answer = script.trim() ? await this.connection.send({ do: "check", script }) : { problems: [] };
    if (script !== this.text) return;
    this.#problems = answer.problems ?? [{ ...answer, fatal: true }];
    const items = this.#problems.map(({ line, message, fatal }) => {
      const button = make("button", { onclick: () => this.#goTo(line ?? 1) }, make("b", {}, line ? `Line ${line}` : "Script"), message);
      return make(fatal ? "li.fatal" : "li.minor", {}, button);
    });
    byId("problems").replaceChildren(...(items.length ? items : [make("li.fine", {}, "No problems")]));
    this.#area.ariaInvalid = String(this.#problems.some(({ fatal }) => fatal));
    this.#paint();
  }

  #goTo(line) {
    const start = this.text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(start, start);
    byId("lines").children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  #paint() {
    const lines = [make("div")];
    for (const [piece, color] of pieces(this.text)) {
      piece.split("\n").forEach((part, index) => {
        if (index) lines.push(make("div"));
        if (part) lines.at(-1).append(make(`span.${color}`, {}, part));
      });
    }
    for (const { line, fatal } of this.#problems) if (line) lines[Math.min(line, lines.length) - 1].classList.add(fatal ? "fatal" : "minor");
    const all = new DocumentFragment();
    for (const line of lines) all.append(line);
    byId("lines").replaceChildren(all);
  }
}

export function gestureElement(lexeme, id) {
  return `<gesture ${id ? `id="${id}" ` : ""}lexeme="${escaped(lexeme)}"/>`;
}

/** A file's text, in the encodings that ecakit reads without a declaration. */
function decoded(bytes) {
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A browser may refuse storage, or have none left; the draft is then just not kept. */
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
