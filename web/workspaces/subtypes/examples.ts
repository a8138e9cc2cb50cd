export const EXAMPLES = [
  { title: "Width", left: "<int, bool, str>", right: "<int>" },
  { title: "Width and depth, by transitivity", left: "<<int, int>, bool, str>", right: "<<int>, top>" },
  { title: "Parameters are contravariant", left: "<int> -> int", right: "<int, int> -> int" },
  { title: "A parameter the wrong way round", left: "<int, int> -> int", right: "<int> -> int" },
  { title: "A join that needs a meet", left: "<int> -> <int, int>", right: "<top, bool> -> <int, str>" },
  { title: "Lists are covariant", left: "<int, int> list", right: "<int> list" },
  { title: "Channels are invariant", left: "<int, int> Channel", right: "<int> Channel" },
];
