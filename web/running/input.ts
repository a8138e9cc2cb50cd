import { textSetting } from "#web/state/settings.ts";

/** The program's standard input. */
export const input = textSetting("program.run.input", "");
