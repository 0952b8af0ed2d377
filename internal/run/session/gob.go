package session

import (
	"encoding/json"

	"github.com/frameloop/frameloop/internal/run/check"
)

// GobEncode keeps a budget of zero, which gob by itself would take for none.
func (b Budgets) GobEncode() ([]byte, error) { return json.Marshal(check.Budgets(b)) }

// GobDecode is the reverse of GobEncode.
func (b *Budgets) GobDecode(data []byte) error { return json.Unmarshal(data, (*check.Budgets)(b)) }
