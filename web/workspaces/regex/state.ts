import { setting, textSetting } from "#web/state/settings.ts";

/** A regex, a table of transitions or a JFLAP file. */
export const source = textSetting("regex.source", "(a|b)*abb");
/** The string that the Run tab steps through. */
export const input = textSetting("regex.input", "aababb");
/** One a line. */
export const strings = textSetting("regex.strings", "abb\naababb\nabab");
/** What the source is compared with. */
export const other = textSetting("regex.other", "(a*|b*)abb");
export const tab = setting("regex.tab", "machines");
export const deadState = setting("regex.deadState", false);
