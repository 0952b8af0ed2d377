package program

import "fmt"

func startNode(c Config, _ Output) (Program, error) {
	return nil, fmt.Errorf("this build has no %s host", c.Host)
}
