// Frameloop-headless is frameloop without the window. It links no Ebiten, so it is smaller, starts
// sooner and needs no display libraries.
package main

import (
	"os"

	"github.com/frameloop/frameloop/internal/cli"
)

func main() { os.Exit(cli.Main(nil)) }
