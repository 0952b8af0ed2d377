// Calls Error.prepareStackTrace with the frames of an error's stack.
//
// Departure: a call site knows only its place and its function's name.
() => {
  class CallSite {
    #text;
    #name;
    #file;
    #line;
    #column;

    constructor(text) {
      const [, name, file, line, column] = /^(?:(.*?) \()?(.*?)(?::(\d+):(\d+))?\)?$/.exec(text);
      this.#text = text;
      this.#name = name ?? null;
      this.#file = file;
      this.#line = line ? Number(line) : null;
      this.#column = column ? Number(column) : null;
    }

    getFileName() { return this.#file; }
    getScriptNameOrSourceURL() { return this.#file; }
    getLineNumber() { return this.#line; }
    getColumnNumber() { return this.#column; }
    getFunctionName() { return this.#name; }
    getMethodName() { return null; }
    getTypeName() { return null; }
    getThis() {}
    getFunction() {}
    getEvalOrigin() {}
    isToplevel() { return true; }
    isEval() { return false; }
    isNative() { return false; }
    isConstructor() { return false; }
    isAsync() { return false; }
    toString() { return this.#text; }
  }

  let preparing = false;

  return (prepare, error) => {
    if (preparing) return error.stack; // an error that is made within it has the usual stack
    preparing = true;
    try {
      return prepare(error, error.stack.split('\n    at ').slice(1).map((text) => new CallSite(text)));
    } finally {
      preparing = false;
    }
  };
};
