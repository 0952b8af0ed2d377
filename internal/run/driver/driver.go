// Package driver runs a program a step at a time, and answers questions about it. It is what
// package frametest and the session have in common, so that a test means the same in Go and in JavaScript.
package driver

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
)

// settleTime is how much virtual time Settle waits.
const settleTime = time.Minute

// A Driver drives a program on any host. What only a page can do is an error on Node.
type Driver struct{ program.Program }

func (d Driver) page() (program.Page, error) {
	page, ok := d.Program.(program.Page)
	if !ok {
		return page, words.Say("driver.no-page").Err()
	}
	return page, nil
}

// Load runs a page until its load event, and a Node script to the end of its top level.
func (d Driver) Load() error {
	if page, ok := d.Program.(program.Page); ok {
		return page.Load()
	}
	return d.RunUntil(0)
}

// Advance lets a length of virtual time pass. A Node script may exit sooner.
func (d Driver) Advance(by time.Duration) error {
	if page, ok := d.Program.(program.Page); ok {
		return page.Advance(by)
	}
	return d.RunUntil(d.Now() + by)
}

// NextFrame runs to the end of the next frame.
func (d Driver) NextFrame() error {
	page, err := d.page()
	if err != nil {
		return err
	}
	return page.NextFrame()
}

// Settle runs until nothing is left to do. It is an error if that takes more than a virtual minute.
func (d Driver) Settle() error {
	if err := d.RunUntil(d.Now() + settleTime); err != nil {
		return err
	}
	if left := d.Remaining(); left != "" {
		return words.Say("driver.unsettled").Text("left", left).Err()
	}
	return nil
}

// Do carries out actions, as --do spells them.
func (d Driver) Do(actions ...string) error {
	page, err := d.page()
	if err != nil {
		return err
	}
	return page.Do(actions...)
}

// Eval runs a script in a task of its own, and returns its value as console.log would print it.
func (d Driver) Eval(script string) (string, error) {
	page, err := d.page()
	if err != nil {
		return "", err
	}
	return page.Eval(script)
}

// Text returns the textContent of the first element that matches.
func (d Driver) Text(selector string) (string, error) {
	page, err := d.page()
	if err != nil {
		return "", err
	}
	element, err := page.Query(selector)
	if err != nil {
		return "", err
	}
	return element.TextContent(), nil
}

// Requests returns what the program has sent to the network.
func (d Driver) Requests() []route.Request {
	if sender, ok := d.Program.(interface{ Requests() []route.Request }); ok {
		return sender.Requests()
	}
	return nil
}

// A Box is a rectangle in the viewport, in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Box returns the getBoundingClientRect of the first element that matches.
// Like Eval, it runs a task, and brings layout up to date.
func (d Driver) Box(selector string) (b Box, err error) {
	page, err := d.page()
	if err != nil {
		return b, err
	}
	if _, err := page.Query(selector); err != nil {
		return b, err
	}
	quoted, _ := json.Marshal(selector) // a string always encodes
	numbers, err := page.Eval(fmt.Sprintf("(r => [r.x, r.y, r.width, r.height].join(' '))(document.querySelector(%s).getBoundingClientRect())", quoted))
	if err == nil {
		_, err = fmt.Sscan(numbers, &b.X, &b.Y, &b.Width, &b.Height)
	}
	return b, err
}
