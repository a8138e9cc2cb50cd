import type { State } from "#web/state/settings.ts";

export interface Example {
  title: string;
  summary: string;
  state: State;
}

/**
 * Makes examples of the files under examples/, by path. One is a .mere file, or a folder with a main.mere.
 * It starts with `// Title: summary`, and may have a line of settings such as `//? typing=subtyping`.
 */
export function readExamples(texts: Record<string, string>): Example[] {
  const entries = Object.entries(texts).map(([path, text]) => ({
    path: path.split("examples/").at(-1) ?? "",
    text,
  }));
  return entries
    .filter(({ path }) => !path.includes("/") || path.endsWith("/main.mere"))
    .sort((left, right) => left.path.localeCompare(right.path))
    .map(({ path, text }) => {
      const folder = `${path.split("/")[0]}/`;
      const others = entries.filter((other) => other.path !== path && other.path.startsWith(folder));
      const [, title = path, summary = ""] = /^\/\/ (.*?): (.*)/.exec(text) ?? [];
      const [line = "", settings = ""] = /^\/\/\? (.*)\r?\n/m.exec(text) ?? [];
      const state = {
        ...exampleState("program", text.replace(line, ""), settings),
        "program.files": Object.fromEntries(
          others.map((other) => [other.path.slice(folder.length), other.text]),
        ),
      };
      return { title, summary, state };
    });
}

const MAIN_TEXT: Record<string, string> = { scanner: "rules", subtypes: "left" };

export function exampleState(workspace: string, text: string, settings: string): State {
  const textKey = `${workspace}.${MAIN_TEXT[workspace] ?? "source"}`;
  return withSettings({ "page.workspace": workspace, [textKey]: text }, settings);
}

/** Applies `name=value&…`, whose names are keys of the state's workspace. `select` finds and selects a text. */
export function withSettings(state: State, settings: string): State {
  const workspace = `${state["page.workspace"]}`;
  const { select, ...others } = readSettings(settings);
  const changed: Record<string, unknown> = { ...state };
  for (const [name, value] of Object.entries(others)) changed[`${workspace}.${name}`] = value;
  if (select !== undefined) {
    const from = `${changed[`${workspace}.${MAIN_TEXT[workspace] ?? "source"}`]}`.indexOf(`${select}`);
    if (from < 0) throw new Error(`the example does not contain “${select}”`);
    changed[`${workspace}.selection`] = { from, to: from + `${select}`.length };
  }
  return changed;
}

/** A value is read as JSON if it is JSON, and otherwise as text. `%26` writes an ampersand. */
export function readSettings(settings: string): Record<string, unknown> {
  const pairs = settings.split("&").filter((pair) => pair.includes("="));
  return Object.fromEntries(
    pairs.map((pair) => {
      const value = pair.slice(pair.indexOf("=") + 1).replaceAll("%26", "&");
      const name = pair.slice(0, pair.indexOf("=")).trim();
      return [name, name === "select" ? value : parseOr(value)];
    }),
  );
}

function parseOr(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
