import { copy, download } from "#web/components/download.ts";
import { firstError } from "#web/components/first-error.ts";
import { Segmented } from "#web/components/segmented.tsx";
import { useExport } from "#web/workers/analysis.ts";
import { language, rules } from "./state.ts";

const TITLES = { c: "C", rust: "Rust", python: "Python", javascript: "JavaScript" };
const ENDINGS = { c: "c", rust: "rs", python: "py", javascript: "mjs" };
const MOST_SHOWN = 200_000;

export function Generate() {
  const { value, pending } = useExport("generateScanner", [rules.value, language.value]);
  const text = value?.text;
  const name = `scanner.${ENDINGS[language.value]}`;
  const ready = !pending && text;
  return (
    <>
      <div class="bar">
        <Segmented label="Language" choice={language} titles={TITLES} />
        <div class="actions">
          <button type="button" disabled={!text} onClick={() => ready && copy(text, name)}>
            Copy
          </button>
          <button
            type="button"
            class="outlined"
            disabled={!text}
            onClick={() => ready && download(name, text)}
          >
            Download {name}
          </button>
        </div>
      </div>
      {text ? (
        <pre class="scroll padded" tabIndex={0}>
          {text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n… The rest is in the download.` : text}
        </pre>
      ) : (
        <p class="placeholder">{firstError(value)?.message}</p>
      )}
    </>
  );
}
