// The words over the stage, as they are spoken.

// Milliseconds that the last word stays, and the words in one caption.
const LINGER = 1600;
const LONGEST = 14;

export function showCaptions(element, connection) {
  let [words, timer, lastEnd] = [[], 0, 0];
  const show = (shown) => (element.textContent = (words = shown).join(" "));
  connection.on("wordProgress", ({ index, text, start, end }) => {
    // Words come without punctuation, so a caption ends where the text has more than a space between two.
    show(index === 0 || start > lastEnd + 1 || start < lastEnd || words.length >= LONGEST ? [text] : [...words, text]);
    lastEnd = end;
    clearTimeout(timer);
    timer = setTimeout(() => show([]), LINGER);
  });
}
