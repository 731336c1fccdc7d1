// TalkingHead's English text rules, scaled into given word intervals. lip_sync.py runs this.
// Standard input: for each sentence, [word, start, end] rows. Standard output: [viseme, start, end] rows.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { LipsyncEn } = await import(pathToFileURL(process.argv[2]));
const rules = new LipsyncEn();

function shapes([word, start, end]) {
  const { visemes, times, durations } = rules.wordsToVisemes(rules.preProcessText(word));
  const scale = (end - start) / (times.at(-1) + durations.at(-1));
  return visemes.map((viseme, i) => [viseme, start + times[i] * scale, start + (times[i] + durations[i]) * scale]);
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((words) => words.flatMap(shapes))));
