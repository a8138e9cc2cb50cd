import { notify } from "./notices.ts";
import { embedded } from "./screen.ts";

let warned = false;

/** Uses the browser's storage, and says so each time that it stops working. */
export function withStorage<T>(use: () => T): T | undefined {
  if (embedded) return undefined;
  try {
    const result = use();
    warned = false;
    return result;
  } catch {
    const text = "Drafts cannot be saved: this browser's storage is full or switched off.";
    if (!warned) notify({ text: `${text} Keep the link, save a file, or delete old drafts.`, problem: true });
    warned = true;
    return undefined;
  }
}
