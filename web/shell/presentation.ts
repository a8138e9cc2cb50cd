import { notify } from "#web/state/notices.ts";
import { presenting } from "#web/state/screen.ts";

const CLICKER: Record<string, string> = { PageDown: "Next step", PageUp: "Previous step" };

let lastUsed: Element | null = null;

export function togglePresentation() {
  presenting.value = !presenting.value;
  if (presenting.value) notify({ text: "Page Down and Page Up step. Escape leaves." });
}

/** A clicker sends Page Down and Page Up. They drive the stepper last used, wherever the focus is. */
export function listenForClicker() {
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) lastUsed = target.closest(".stepper") ?? lastUsed;
  });
  addEventListener("keydown", onKeyDown, { capture: true });
}

function onKeyDown(event: KeyboardEvent) {
  if (!presenting.value || event.isComposing) return;
  if (event.key === "Escape" && !document.querySelector("dialog[open], :popover-open, .cm-tooltip")) {
    presenting.value = false;
  }
  const stepper = lastUsed?.isConnected ? lastUsed : document.querySelector(".stepper");
  const button = stepper?.querySelector<HTMLElement>(`[aria-label="${CLICKER[event.key]}"]`);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}
