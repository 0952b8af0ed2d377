//go:build site

package transpile

import (
	"encoding/json"

	"github.com/frameloop/frameloop/internal/base/tab"
)

// Run sends the job to web/transform, which the site fetches when it is first needed.
func Run(job Job) (result Result) {
	sent, _ := json.Marshal(job)                                                     // its raw members were read as JSON
	_ = json.Unmarshal([]byte(tab.Ask("transform", string(sent)).String()), &result) // our own build wrote it
	return result
}
