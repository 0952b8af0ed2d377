// Frameloop runs a page on a simulated browser event loop, and shows every step.
package main

import (
	"os"

	"github.com/frameloop/frameloop/internal/cli"
	"github.com/frameloop/frameloop/internal/cli/window"
)

func main() { os.Exit(cli.Main(window.Open)) }
