// Opening, dropping and saving files.

import { download } from "#web/components/download.ts";
import { openClassFile } from "#web/course/state.ts";
import { notify } from "#web/state/notices.ts";
import { openState, startDraft } from "#web/state/session.ts";
import { isRecord, visibleState, workspace } from "#web/state/settings.ts";
import { workspaces } from "./registry.ts";

const MEGABYTE_LIMIT = 16;

const endings = () => [...workspaces.flatMap(({ opens }) => opens?.endings ?? []), ".tarn", ".csv"];

/** Saves all that a link would hold. */
export function saveState() {
  download("playground.tarn", `${JSON.stringify({ version: 1, state: visibleState() }, null, 2)}\n`);
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: endings().join(),
  });
  input.onchange = () => openFiles([...(input.files ?? [])]);
  input.click();
}

export function listenForDrops() {
  const withFiles = (handle?: (files: File[]) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle?.([...event.dataTransfer.files]);
  };
  addEventListener("dragover", withFiles(), { capture: true });
  addEventListener("drop", withFiles(openFiles), { capture: true });
}

async function openFiles(files: File[]) {
  for (const file of files) {
    await openFile(file).catch((error: Error) =>
      notify({ text: `${file.name} was not opened: ${error.message}.`, problem: true }),
    );
  }
}

async function openFile(file: File) {
  const hasEnding = (ending: string) => file.name.toLowerCase().endsWith(ending);
  if (!endings().some(hasEnding)) throw new Error(`Tarn opens ${endings().join(", ")} files`);
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > MEGABYTE_LIMIT * 2 ** 20) throw new Error(`it is over the limit of ${MEGABYTE_LIMIT} MB`);
  const text = await readText(file);
  const owner = workspaces.find(({ opens }) => opens?.endings.some(hasEnding));
  if (owner) {
    startDraft(() => {
      workspace.value = owner.name;
      owner.opens?.open(file.name, text.replace(/\r\n?/g, "\n"));
    });
  } else if (hasEnding(".csv")) openClassFile(file.name, text);
  else openState(savedState(text));
}

export async function readText(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as “CSV UTF-8”)");
  }
}

function savedState(text: string) {
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new Error("it is damaged");
  }
  if (!isRecord(saved) || !isRecord(saved.state)) throw new Error("Tarn did not save it");
  if (saved.version !== 1) throw new Error("a newer Tarn saved it");
  return saved.state;
}
