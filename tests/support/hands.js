/** Counts what is done through it. A key press, a click, a drag and a typed value each count as one. */
export function counting(app) {
  const hands = { gestures: 0 };
  for (const name of ["press", "click", "drag"]) hands[name] = (...values) => ((hands.gestures += 1), app[name](...values));
  hands.type = async (text, finish = "Enter") => {
    await app.page.keyboard.type(text);
    await hands.press(...(finish ? [finish] : []));
  };
  hands.fill = async (label, text) => (await hands.click(label), hands.type(text));
  return hands;
}
