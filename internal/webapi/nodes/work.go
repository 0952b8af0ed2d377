package nodes

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// One statement can parse, copy or search a whole page. So that an endless loop around it still
// meets the limit on statements in good time, such work counts as more of them.
const (
	workPerChange = 8
	workPerParse  = 200
	bytesPerWork  = 96 // that are copied
	parsedPerWork = 8  // bytes
	visitsPerWork = 2
)

func (b *Bindings) watchWork() {
	engine := b.realm.Engine
	host.Watch(b.page.Document, host.Watcher{
		Related:   true,
		Inserted:  func(*dom.Node) { engine.Work(workPerChange) },
		Attribute: func(c host.AttributeChange) { engine.Work(workPerChange + len(c.New)/bytesPerWork) },
		Data:      func(c host.DataChange) { engine.Work(workPerChange + len(c.Old)/bytesPerWork) },
	})
}

// measured returns text that took time to put together.
func (b *Bindings) measured(text string) idl.Value {
	b.realm.Engine.Work(len(text) / bytesPerWork)
	return b.realm.String(text)
}
