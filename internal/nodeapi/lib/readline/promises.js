// https://nodejs.org/api/readline.html#promises-api
const readline = library('readline');

class Interface extends readline.Interface {
  question(query, options) {
    return super.question[Symbol.for('nodejs.util.promisify.custom')].call(this, query, options);
  }
}

module.exports = { Interface, createInterface: (input, output) => new Interface(input, output) };
