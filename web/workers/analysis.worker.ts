import init, * as tarn from "#tarn";
import { serve } from "./serve.ts";

await init();

let document = new tarn.Document("");

const methods = Object.getOwnPropertyNames(tarn.Document.prototype).map((name) => [
  `document.${name}`,
  (...args: unknown[]) => Reflect.apply(Reflect.get(document, name), document, args),
]);

serve({
  ...tarn,
  ...Object.fromEntries(methods),
  openDocument(source: string, options: Partial<tarn.Options>) {
    document.free();
    document = new tarn.Document(source, options);
  },
});
