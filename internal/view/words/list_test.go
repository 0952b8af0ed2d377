package words

import (
	"encoding/json"
	"errors"
	"testing"
)

func TestAListJoinsInOrderAndIsEnglishInJSON(t *testing.T) {
	list := List{Verbatim("a"), Verbatim("b"), Verbatim("c").At("x.js")}
	if got := list.Join("words.statements").String(); got != "a; b; x.js: c" {
		t.Errorf("joined, it is %q", got)
	}
	if got, err := json.Marshal([]List{list, nil}); err != nil || string(got) != `[["a","b","x.js: c"],[]]` {
		t.Errorf("its JSON is %s, %v", got, err)
	}
}

func TestJoinedErrorsKeepTheirMessages(t *testing.T) {
	m := Of(errors.Join(Say("explore.usual").Err(), errors.New("plain")))
	if m.String() != "the usual order\nplain" || m.Args[0].Phrases[0].ID != "explore.usual" {
		t.Errorf("got %#v", m)
	}
}
