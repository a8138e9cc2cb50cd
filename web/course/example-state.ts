// The state that an example opens, from its text and a line of settings. Lessons and the gallery share the notation.

import type { State } from "#web/state/settings.ts";

const MAIN_TEXT: Record<string, string> = { scanner: "rules", subtypes: "left", worksheet: "answer" };

export function mainTextKey(workspace: string): string {
  return `${workspace}.${MAIN_TEXT[workspace] ?? "source"}`;
}

export function exampleState(workspace: string, text: string, settings: string): State {
  return withSettings({ "page.workspace": workspace, [mainTextKey(workspace)]: text }, settings);
}

/** Applies `name=value&…`, whose names are keys of the state's workspace. `select` finds and selects a text. */
export function withSettings(state: State, settings: string): State {
  const workspace = `${state["page.workspace"]}`;
  const { select, ...others } = readSettings(settings);
  const changed: Record<string, unknown> = { ...state };
  for (const [name, value] of Object.entries(others)) changed[`${workspace}.${name}`] = value;
  if (select !== undefined) {
    const from = `${changed[mainTextKey(workspace)]}`.indexOf(`${select}`);
    if (from < 0) throw new Error(`the example does not contain “${select}”`);
    changed[`${workspace}.selection`] = { from, to: from + `${select}`.length };
  }
  return changed;
}

/** Settings that hold a text, which may well look like JSON: `input=101`. */
const TEXTS = /^(input|run\.input|strings|other|right|starter)$/;

/** A value is read as JSON if it is JSON, and otherwise as text. `%26` writes an ampersand. */
export function readSettings(settings: string): Record<string, unknown> {
  const pairs = settings.split("&").filter((pair) => pair.includes("="));
  return Object.fromEntries(
    pairs.map((pair) => {
      const name = pair.slice(0, pair.indexOf("=")).trim();
      return [name, readValue(name, pair.slice(pair.indexOf("=") + 1).replaceAll("%26", "&"))];
    }),
  );
}

function readValue(name: string, text: string): unknown {
  if (name === "select" || (TEXTS.test(name) && !text.startsWith('"'))) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
