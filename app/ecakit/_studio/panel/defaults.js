// What the panel has without a file, and beside any file.

const nod = '<bml><head lexeme="NOD" repetition="2"/></bml>';
const shake = '<bml><head lexeme="SHAKE" repetition="2"/></bml>';
const smile = '<bml><faceLexeme lexeme="joy" amount="0.8" end="2.5"/></bml>';
const wave = '<bml><gesture lexeme="wave"/></bml>';

const group = (name, color, mode, buttons) => buttons.map((button) => ({ group: name, color, mode, ...button }));

export const STARTERS = [
  ...group("Talk", "#2f62d8", "queue", [
    { label: "Hello", text: "Hello! It is good to meet you.", hotkey: "1" },
    { label: "Yes", text: "Yes.", hotkey: "2" },
    { label: "No", text: "No.", hotkey: "3" },
    { label: "Go on", text: "Please tell me more.", hotkey: "4" },
    { label: "Thanks", text: "Thank you.", hotkey: "5" },
    { label: "Goodbye", text: "That is all for today. Goodbye!", hotkey: "6" },
  ]),
  ...group("React", "#3aa04e", "merge", [
    { label: "Nod", script: nod, hotkey: "A", gamepad: 0 },
    { label: "Shake head", script: shake, hotkey: "S" },
    { label: "Smile", script: smile, hotkey: "D", gamepad: 2 },
    { label: "Wave", script: wave, hotkey: "F", gamepad: 3 },
  ]),
  ...group("Repair", "#ee8226", "cut", [
    { label: "Repeat", text: "Sorry, could you say that again?", hotkey: "Z", gamepad: 4 },
    { label: "One moment", text: "One moment, please.", hotkey: "X", gamepad: 5 },
  ]),
];

export const STATES = ["idle", "listening", "thinking", "speaking"];

/** The fixed controls. Each gives up its key or gamepad button to a button of the file. */
export function fixedControls(buttons) {
  const free = (name, value) => (buttons.some((button) => button[name] === value) ? undefined : value);
  return {
    stop: { label: "Stop", command: "stop", hotkey: "Esc", gamepad: free("gamepad", 1) },
    microphone: { label: "Microphone", command: "microphone", hotkey: free("hotkey", "Space"), gamepad: free("gamepad", 6) },
    typing: { label: "Type", command: "type", hotkey: free("hotkey", "/") },
  };
}
