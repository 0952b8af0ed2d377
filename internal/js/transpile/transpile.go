// Package transpile turns what no browser reads into what one does: TypeScript, JSX and CSS modules.
// It is the only user of esbuild. All that goes in and out of [Run] is plain data, so that it can be sent elsewhere.
package transpile

import "encoding/json"

// A Job is one file to translate.
type Job struct {
	// Name's extension says what language Text is in. A .css file is a CSS module, and Name is then its URL's path.
	Name, Text string
	// Modules, if there are any, take the place of Text. The one called Name becomes one small script, with those that it imports.
	Modules map[string]string
	Settings
}

// Settings are a project's choices.
type Settings struct {
	// CompilerOptions are those of tsconfig.json.
	CompilerOptions map[string]json.RawMessage
	// Define gives the code that takes the place of names such as process.env.NODE_ENV.
	Define map[string]string
	// KeepImports runs an imported module even if none of its names is used, as Node does.
	KeepImports bool
	// CommonJS turns imports and exports into require and module.exports.
	CommonJS bool
}

// A Result is what a file became, or else its first Problem.
type Result struct {
	Code, SourceMap string
	// CSS is a CSS module's sheet, and Names says what each of its own names has become there.
	CSS     string
	Names   map[string]string
	Problem *Problem
}

// A Problem is a syntax error. Line counts from 1 and Column, in bytes, from 0.
type Problem struct {
	Message      string
	Line, Column int
}
