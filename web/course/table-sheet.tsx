import { IconButton } from "#web/components/icon.tsx";
import { worksheetAnswer } from "./state.ts";

interface Row {
  name: string;
  starts: boolean;
  accepts: boolean;
  moves: string[];
}

/** The answer is a Markdown table, as the Regex workspace reads them: `| -> *A | B | |`. */
function write(symbols: string[], rows: Row[]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const state = ({ name, starts, accepts }: Row) => `${starts ? "-> " : ""}${accepts ? "*" : ""}${name}`;
  const head = symbols.map((symbol) => symbol.replace(/[\\|]/g, "\\$&"));
  return [line(["", ...head]), ...rows.map((row) => line([state(row), ...row.moves]))].join("\n");
}

function read(answer: string): Row[] {
  return answer
    .split("\n")
    .slice(1)
    .map((line) => {
      const [state = "", ...moves] = line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim());
      return {
        name: state.replace(/^(-> ?)?\*?/, ""),
        starts: state.startsWith("->"),
        accepts: state.includes("*"),
        moves,
      };
    });
}

export function TableSheet({ symbols }: { symbols: string[] }) {
  const blank = (name: string, starts = false) => ({
    name,
    starts,
    accepts: false,
    moves: symbols.map(() => ""),
  });
  const stored = read(worksheetAnswer.value);
  const rows = stored.length > 0 ? stored : [blank("A", true), blank("B")];
  const unused = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) =>
    rows.every(({ name }) => name !== letter),
  );

  function store(next: Row[]) {
    worksheetAnswer.value = write(symbols, next);
  }

  return (
    <div class="table-sheet">
      <table class="table">
        <thead>
          <tr>
            <th>Start</th>
            <th>Accepts</th>
            <th>State</th>
            {symbols.map((symbol) => (
              <th key={symbol}>
                <code>{symbol}</code>
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const change = (changes: Partial<Row>) => store(rows.with(index, { ...row, ...changes }));
            const label = `Row ${index + 1}`;
            return (
              <tr key={index}>
                <td>
                  <input
                    type="radio"
                    name="start"
                    aria-label={`${label} starts`}
                    checked={row.starts}
                    onChange={() => store(rows.map((other) => ({ ...other, starts: other === row })))}
                  />
                </td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${label} accepts`}
                    checked={row.accepts}
                    onChange={() => change({ accepts: !row.accepts })}
                  />
                </td>
                <NameCell label={`${label} state`} name={row.name} onName={(name) => change({ name })} />
                {row.moves.map((name, column) => (
                  <NameCell
                    key={column}
                    label={`${label} on ${symbols[column]}`}
                    name={name}
                    onName={(next) => change({ moves: row.moves.with(column, next) })}
                  />
                ))}
                <td>
                  <IconButton
                    icon="close"
                    label={`Remove row ${index + 1}`}
                    onClick={() => store(rows.toSpliced(index, 1))}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <button type="button" class="outlined" onClick={() => store([...rows, blank(unused ?? "")])}>
        Add a state
      </button>
      <p class="caption">Leave a cell empty where there is no move.</p>
    </div>
  );
}

function NameCell({ label, name, onName }: { label: string; name: string; onName: (name: string) => void }) {
  return (
    <td>
      <input
        aria-label={label}
        autocorrect="off"
        spellcheck={false}
        value={name}
        onInput={({ currentTarget }) => {
          // These signs are the table's own.
          const typed = currentTarget.value.replace(/[\s|\\*>]/g, "");
          if (typed !== currentTarget.value) currentTarget.value = typed;
          onName(typed);
        }}
      />
    </td>
  );
}
