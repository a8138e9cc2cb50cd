// The worker's side of a `Remote`.

export interface Message {
  name: string;
  args: unknown[];
}

export type Outcome<T> = { value: T } | { failure: string };

/** What a worker says besides its answers. Time spent loading is not held against a call. */
export type Signal = "ready" | "loading" | "unavailable";

const signal = (what: Signal) => postMessage(what);

/**
 * Answers calls to the functions of `api`, in order. Call it once the worker is ready to work.
 * `load` may return a promise for something that a call has to wait for.
 */
export function serve(api: object, load?: (name: string) => Promise<unknown> | undefined) {
  let queue = Promise.resolve();
  async function answer({ name, args }: Message) {
    const loading = load?.(name);
    if (loading) {
      signal("loading");
      signal(
        await loading.then<Signal, Signal>(
          () => "ready",
          () => "unavailable",
        ),
      );
    }
    try {
      postMessage({ value: Reflect.apply(Reflect.get(api, name), api, args) } satisfies Outcome<unknown>);
    } catch (error) {
      console.error(error);
      postMessage({ failure: String(error) } satisfies Outcome<unknown>);
    }
  }
  addEventListener("message", ({ data }: MessageEvent<Message>) => {
    queue = queue.then(() => answer(data));
  });
  signal("ready");
}
