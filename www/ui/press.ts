// Pressing a button ends the typing in a text box. If the typed value applied at once, the page
// could shift under the pointer before the button is released, and the click would be lost.

let pressed = false;

export function notePress({ target }: MouseEvent): void {
  const element = target as Element;
  // While a select's list is open, the page never gets the pointer's release.
  if (element.closest("select") || !element.closest("button, label, summary, input")) return;
  pressed = true;
  onRelease(() => (pressed = false));
}

/** Acts now or, during a press, just before its click. */
export function afterPress(act: () => void): void {
  if (pressed) onRelease(act);
  else act();
}

function onRelease(act: () => void): void {
  addEventListener("mouseup", act, { once: true, capture: true });
}
