package js

// Interrupt stops the engine as the watchdog does.
func (e *Engine) Interrupt(cause, flag string) { watched{e}.Interrupt(cause, flag) }
