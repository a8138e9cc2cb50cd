// The worker's side of a `Remote`.

export interface Message {
  name: string;
  args: unknown[];
}

export type Outcome<T> = { value: T } | { failure: string };

/** Answers calls to the functions of `api`, in order. Call it once the worker is ready to work. */
export function serve(api: object) {
  addEventListener("message", ({ data }: MessageEvent<Message>) => {
    let outcome: Outcome<unknown>;
    try {
      outcome = { value: Reflect.apply(Reflect.get(api, data.name), api, data.args) };
    } catch (error) {
      console.error(error);
      outcome = { failure: String(error) };
    }
    postMessage(outcome);
  });
  postMessage("ready");
}
