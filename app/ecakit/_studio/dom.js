// Making elements. Strings become text nodes, so nothing that a user or client wrote is ever read as HTML.

export const byId = (id) => document.getElementById(id);

/** `make("li.card", {title}, children...)`. */
export function make(kind, properties, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

/** Whether every word of a search is in one of the texts. */
export function matches(search, texts) {
  const plain = (text) => text.toLowerCase().replaceAll("_", " ");
  const all = plain(texts.join(" "));
  return plain(search).split(/\s+/).every((word) => all.includes(word));
}
