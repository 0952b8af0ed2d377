package js

import "github.com/frameloop/frameloop/limit"

// Interrupt stops the engine as the watchdog does.
func (e *Engine) Interrupt(cause, flag string) {
	watched{e}.Interrupt(limit.Error{Cause: cause, Flag: flag})
}
