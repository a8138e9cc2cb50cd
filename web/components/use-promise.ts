import { useEffect, useMemo, useState } from "preact/hooks";

/** What `start` comes to, started again when one of `inputs` changes. While `pending`, that is of earlier inputs. */
export function usePromise<T>(start: () => Promise<T>, inputs: unknown[]) {
  const wanted = useMemo(() => () => start(), inputs);
  const [settled, setSettled] = useState<{ of?: unknown; value?: T; error?: Error }>({});
  useEffect(() => {
    let isWanted = true;
    wanted().then(
      (value) => isWanted && setSettled({ of: wanted, value }),
      (error) => isWanted && setSettled({ of: wanted, error }),
    );
    return () => {
      isWanted = false;
    };
  }, [wanted]);
  return { value: settled.value, error: settled.error, pending: settled.of !== wanted };
}
