// The build takes this from the Go that compiles the engine.
declare module "go:wasm_exec";
