#!/usr/bin/env node
// Serves the built playground to this machine only: `tarn-playground [port]`.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const port = Number(process.argv[2] ?? 4173);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error("Usage: tarn-playground [port], where a port is a number up to 65535.");
  process.exit(2);
}

const site = sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { etag: true });
const server = createServer(site).listen(port, "localhost", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Tarn is at http://localhost:${address.port}/`);
});
server.on("error", (error) => {
  console.error(`${error.message}. To use another port: tarn-playground 8080`);
  process.exitCode = 1;
});
