import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Call, type Remote, same } from "./remote.ts";

export interface Answer<T> {
  /** The latest answer, which is to an earlier call while `pending`. Undefined until the first one. */
  value: T | undefined;
  pending: boolean;
  /** Why the worker could not answer. */
  failure: string | undefined;
}

/** Asks `remote` again whenever `call` differs in content. A null call asks nothing and has no answer. */
export function useAnswer<T>(remote: Remote, call: Call | null): Answer<T> {
  const slot = useRef(call);
  if (slot.current?.setup !== call?.setup || !same(slot.current, call)) slot.current = call;
  const wanted = slot.current;
  const [last, setLast] = useState<{ call?: Call; value?: T; failure?: string }>({});

  useLayoutEffect(() => {
    if (!wanted) return;
    remote.request(slot, wanted, (outcome) => setLast({ call: wanted, ...(outcome as { value?: T }) }));
    return () => remote.cancel(slot);
  }, [remote, wanted]);

  if (!wanted) return { value: undefined, pending: false, failure: undefined };
  const value = last.call?.name === wanted.name ? last.value : undefined;
  return { value, pending: last.call !== wanted, failure: last.failure };
}
