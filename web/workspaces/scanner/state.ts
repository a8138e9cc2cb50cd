import { choiceSetting, setting, textSetting } from "#web/state/settings.ts";

export const FIRST_EXAMPLE = {
  title: "Numbers and names",
  rules: String.raw`digit  [0-9]

%%
if                    return IF;
[a-z]+                return NAME;
{digit}+              return INT;
{digit}+"."{digit}+(e[+-]?{digit}+)?  return REAL;
[ \t\n]               ;
.                     return SIGN;
`,
  input: "if iffy 1.5e+x",
};

/** In flex's notation. */
export const rules = textSetting("scanner.rules", FIRST_EXAMPLE.rules);
export const input = textSetting("scanner.input", FIRST_EXAMPLE.input);
export const tab = setting("scanner.tab", "scan");
export const deadState = setting("scanner.deadState", false);
export const language = choiceSetting("scanner.language", ["c", "rust", "python", "javascript"]);
