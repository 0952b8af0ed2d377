package trace_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/frameloop/frameloop/trace"
)

func TestEventJSON(t *testing.T) {
	tree := &trace.Node{ID: 2, Name: "p", Attributes: []trace.Attribute{{Name: "id", Value: "a"}}, Children: []trace.Node{{ID: 3, Name: "#text", Data: "你好"}}}
	for want, e := range map[string]trace.Event{
		`{"time":0,"kind":"console","name":"log","text":""}`: {Kind: trace.Console, Name: "log"},
		`{"time":0,"kind":"painted"}`:                        {Kind: trace.Painted, Detail: trace.Picture{}},
		`{"time":1.5,"kind":"wait","work":"task","id":2,"cause":1,"queue":"timers","via":"setTimeout","file":"a.js","line":3,"column":1,"delay":{"asked":0,"due":5.5,"clamped":true}}`: {
			Kind: trace.Wait, Work: trace.Task, ID: 2, Cause: 1, Time: 1500 * time.Microsecond, Queue: trace.Timers, Via: "setTimeout",
			Pos: trace.Position{File: "a.js", Line: 3, Column: 1}, Detail: trace.Delay{Due: 5500 * time.Microsecond, Clamped: true},
		},
		`{"time":0,"kind":"mutation","change":{"type":"node-inserted","node":2,"parent":1,"tree":{"id":2,"name":"p","attributes":[["id","a"]],"children":[{"id":3,"name":"#text","data":"你好"}]}}}`: {
			Kind: trace.Mutation, Detail: trace.Change{Type: trace.NodeInserted, Node: 2, Parent: 1, Tree: tree},
		},
		`{"time":0,"kind":"input","input":{"type":"key-down","key":"a","ctrl":true}}`: {
			Kind: trace.Input, Detail: trace.UserInput{Type: trace.KeyDown, Key: "a", Ctrl: true},
		},
	} {
		if got, err := json.Marshal(e); err != nil || string(got) != want {
			t.Errorf("got  %s, %v\nwant %s", got, err, want)
		}
	}
}
