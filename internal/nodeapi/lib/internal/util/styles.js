// https://nodejs.org/api/util.html#customizing-utilinspect-colors
const colors = {
  __proto__: null,
  reset: [0, 0], bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24], blink: [5, 25], inverse: [7, 27], hidden: [8, 28],
  strikethrough: [9, 29], doubleunderline: [21, 24], framed: [51, 54], overlined: [53, 55], gray: [90, 39], grey: [90, 39], bgGray: [100, 49], bgGrey: [100, 49],
};
for (const [i, hue] of ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'].entries()) {
  const name = hue.toLowerCase();
  Object.assign(colors, { [name]: [30 + i, 39], [`${name}Bright`]: [90 + i, 39], [`bg${hue}`]: [40 + i, 49], [`bg${hue}Bright`]: [100 + i, 49] });
}

// Output is never a terminal, so text is styled only when the script insists.
function styleText(format, text, { validateStream = true } = {}) {
  library('internal/checks').checkedString(text, 'text');
  const styled = [format].flat().filter((name) => name !== 'none').reduceRight((inner, name) => {
    if (!colors[name]) {
      const names = Object.keys(colors).map((each) => `'${each}'`).join(', ');
      throw binding.error('TypeError', 'ERR_INVALID_ARG_VALUE', `The argument 'format' must be one of: ${names}. Received ${binding.inspect(name)}`);
    }
    return `\x1b[${colors[name][0]}m${inner}\x1b[${colors[name][1]}m`;
  }, text);
  return validateStream && !['', '1', '2', '3', 'true'].includes(process.env.FORCE_COLOR) ? text : styled;
}

// ECMA-48's control sequences, and the commands that end in a bell or a string terminator.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const stripVTControlCharacters = (text) => text.replace(/(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\x1b[ -/]*[0-~]/g, '');

module.exports = { colors, styleText, stripVTControlCharacters };
