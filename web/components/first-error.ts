import type { Diagnostic } from "#tarn";

export function firstError(result: { diagnostics: Diagnostic[] } | undefined): Diagnostic | undefined {
  return result?.diagnostics.find(({ severity }) => severity === "error");
}

/** Throws the reason, less its full stop, if there is no text. */
export function textOf(result: { text: string | null; diagnostics: Diagnostic[] }): string {
  if (result.text === null) throw new Error(firstError(result)?.message.replace(/\.$/, ""));
  return result.text;
}
