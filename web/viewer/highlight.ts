// Colours source code. It only has to be right for the most part, so it is a few patterns and no parser.

/** Text, and the role of its colour if it has one. */
export type Token = [text: string, role?: string];

const keywords =
  "async await break case catch class const continue default delete do else export extends false finally for from function if import in " +
  "instanceof let new null of return static super switch this throw true try typeof undefined var void while yield";

const comment = String.raw`/\*[^]*?\*/`;
const quoted = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const script = new RegExp(
  String.raw`(?<comment>//.*|${comment})|(?<string>${quoted}|\x60(?:\\[^]|[^\x60\\])*\x60)|(?<![\w$.])(?:(?<keyword>${keywords.replaceAll(" ", "|")})\b|(?<number>\d[\w.]*))`,
  "g",
);
const style = new RegExp(String.raw`(?<comment>${comment})|(?<string>${quoted})|(?<![\w-])(?:(?<attribute>[\w-]+(?=: ))|(?<number>\d[\w.%]*))`, "g");
const inTag = /(?<tag>^<\/?[\w-]+|\/?>$)|(?<string>"[^"]*"|'[^']*')|(?<attribute>[\w-]+)/g;
const markup = /(<!--.*?-->)|(<(script|style)\b[^<>]*>)(.*?)(?=<\/\3|$)|<\/?[a-z][^<>]*>/gis;

/** Splits text at a pattern's matches. */
function split(text: string, pattern: RegExp, tokens: (match: RegExpExecArray) => Token[]): Token[] {
  let done = 0;
  const all = [...text.matchAll(pattern)].flatMap((match): Token[] => {
    const before = text.slice(done, match.index);
    done = match.index + match[0].length;
    return [[before], ...tokens(match)];
  });
  return [...all, [text.slice(done)]];
}

/** The pattern's groups are named for their roles. */
function byGroup(text: string, pattern: RegExp): Token[] {
  return split(text, pattern, ({ 0: found, groups = {} }) => [[found, Object.keys(groups).find((role) => groups[role])]]);
}

export function highlight(file: string, text: string): Token[] {
  if (/\.css$/i.test(file)) return byGroup(text, style);
  if (!/\.html?$/i.test(file) && !/^\s*</.test(text)) return byGroup(text, script);
  return split(text, markup, ([found, isComment, opening, name, inside = ""]) => {
    if (isComment) return [[found, "comment"]];
    return [...byGroup(opening ?? found, inTag), ...byGroup(inside, name?.toLowerCase() === "style" ? style : script)];
  });
}
