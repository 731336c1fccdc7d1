// The words over the stage, as they are spoken.

// Milliseconds that the last word stays, and the words in one caption.
const LINGER = 1600;
const LONGEST = 14;

export function showCaptions(element, connection) {
  let [words, timer] = [[], 0];
  const show = (shown) => (element.textContent = (words = shown).join(" "));
  connection.on("wordProgress", ({ index, text }) => {
    show(index === 0 || words.length >= LONGEST ? [text] : [...words, text]);
    clearTimeout(timer);
    timer = setTimeout(() => show([]), LINGER);
  });
}
