package trace

// A Ref names a scope or an object within one run. The first is 1.
type Ref uint32

// Look is what has become of a thread's variables since its last Look. Scopes and
// objects are alike in it: each is a list of fields, and only what changed is given.
type Look struct {
	// Scope is the running function's innermost scope, and Closure the first around it that is not
	// the function's own. Both are 0 while the call stack is empty.
	Scope   Ref `json:"scope,omitzero"`
	Closure Ref `json:"closure,omitzero"`
	// Home is the scope of the top-level code that ran last.
	Home    Ref        `json:"home,omitzero"`
	Changes []Contents `json:"changes,omitzero"`
	// Forgotten lists what is out of sight, and will not be named again.
	Forgotten []Ref `json:"forgotten,omitzero"`
	// Suspended says that a task has run too long to follow, so nothing is known until the next Look.
	Suspended bool `json:"suspended,omitzero"`
}

// LookDepth is how many of the call stack's functions a [Look] covers, from the innermost.
const LookDepth = 32

// Contents is a scope or an object that is new, or has changed.
type Contents struct {
	Ref Ref `json:"ref"`
	// Outer is the scope around a scope. TopLevel marks the global scope, and a module's.
	Outer    Ref  `json:"outer,omitzero"`
	TopLevel bool `json:"topLevel,omitzero"`
	// Total is the number of its fields, of which the first Kept are recorded.
	Total int `json:"total"`
	Kept  int `json:"kept"`
	// Fields has those that are new or have changed.
	Fields []Field `json:"fields,omitzero"`
	// Unread says that it is too far from any variable to be recorded.
	Unread bool `json:"unread,omitzero"`
}

// Field is a variable, a property, an element, or an entry of a Map or a Set.
type Field struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
	Value Value  `json:"value"`
}

// Value is a JavaScript value.
type Value struct {
	Type ValueType `json:"type"`
	// Text is a primitive as it is written in code, a function's name, or an object's class.
	Text string `json:"text,omitzero"`
	// Object names its [Contents], if it has any.
	Object  Ref       `json:"object,omitzero"`
	Promise PromiseID `json:"promise,omitzero"`
}

// A ValueType says how a value is shown.
type ValueType string

// The types of value. Later releases may add more.
const (
	StringValue ValueType = "string"
	// NumberValue is a number or a BigInt.
	NumberValue ValueType = "number"
	// KeywordValue is undefined, null, true or false.
	KeywordValue  ValueType = "keyword"
	SymbolValue   ValueType = "symbol"
	FunctionValue ValueType = "function"
	ObjectValue   ValueType = "object"
	// ListValue is an array, a typed array or a Set.
	ListValue  ValueType = "list"
	MapValue   ValueType = "map"
	ErrorValue ValueType = "error"
	// AccessorValue stands for a property whose getter was not run.
	AccessorValue ValueType = "accessor"
	// UnsetValue stands for a let, const or class whose declaration has not run yet.
	UnsetValue ValueType = "unset"
)

func (Look) detail() {}
