import { notify } from "#web/state/notices.ts";

export function download(name: string, content: string | Blob) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** `what` names the text in the notice that follows: "Link", "LaTeX". */
export async function copy(text: string, what: string) {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: `${what} copied.` });
  } catch {
    const action = { label: "Save as a file", run: () => download(`${what}.txt`, text) };
    notify({ text: "This browser does not let the page copy.", problem: true, action });
  }
}
