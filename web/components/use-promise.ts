import { useEffect, useState } from "preact/hooks";

/** What `start` comes to, started again when one of `inputs` changes. */
export function usePromise<T>(start: () => Promise<T>, inputs: unknown[]): { value?: T; error?: Error } {
  const [settled, setSettled] = useState<{ value?: T; error?: Error }>({});
  useEffect(() => {
    let wanted = true;
    start().then(
      (value) => wanted && setSettled({ value }),
      (error) => wanted && setSettled({ error }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return settled;
}
