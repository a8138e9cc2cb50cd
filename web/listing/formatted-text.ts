import type { Options } from "#tarn";
import { callExport } from "#web/workers/analysis.ts";

/** The whole formatted text. It rejects with the reason if there is none. */
export async function formattedText(source: string, options: Partial<Options>): Promise<string> {
  const { text, diagnostics } = await callExport("format", [source, options]);
  if (text !== null) return text;
  throw new Error(diagnostics.find(({ severity }) => severity === "error")?.message.replace(/\.$/, ""));
}
