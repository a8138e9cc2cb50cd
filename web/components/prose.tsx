/** A sentence from the compiler, with what it puts in `backticks` set as code. */
export function Prose({ text }: { text: string }) {
  return (
    <>
      {text.split(/`([^`]+)`/).map((part, index) =>
        index % 2 ? (
          <code key={index}>
            <Unbroken code={part} />
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}

/** A browser would break a line in the middle of an arrow, taking it for a hyphen. */
export function Unbroken({ code }: { code: string }) {
  return code.split(/(->)/).map((part, index) =>
    index % 2 ? (
      <span key={index} class="unbroken">
        {part}
      </span>
    ) : (
      part
    ),
  );
}
