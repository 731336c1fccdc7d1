// Gamepad buttons. Browsers have no events for them.

// Milliseconds between looks: shorter than the quickest tap, and not tied to how fast the character is drawn.
const INTERVAL = 15;

/** Calls `press(button)` and `release(button)`, and `counted(n)` when the number of gamepads changes. */
export function watchGamepads(buttons, { press, release, counted }) {
  const byNumber = new Map(buttons.filter((button) => button.gamepad !== undefined).map((button) => [button.gamepad, button]));
  let before = new Map();

  setInterval(() => {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
    const now = new Map(pads.map((pad) => [pad.index, pad.buttons.map((each) => each.pressed)]));
    // The press that wakes a gamepad is not meant for the character, so a new one has no earlier state to differ from.
    for (const [index, was] of before) {
      for (const [number, button] of byNumber) {
        const is = now.get(index)?.[number];
        if (is && !was[number]) press(button);
        else if (!is && was[number]) release(button);
      }
    }
    if (now.size !== before.size) counted(now.size);
    before = now;
  }, INTERVAL);
}
