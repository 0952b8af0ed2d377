module.exports = 'index, for require';
for (const name of ['kit', 'kit/parts/b', 'kit/parts/hidden', 'kit/parts/none', 'kit/fallback', 'kit/escape', 'kit/b.js', '#b', '#self/b', '#none']) {
  try {
    console.log(name, require(name));
  } catch (error) {
    console.log(name, error.code);
  }
}
import('kit').then((module) => console.log(module.default));
