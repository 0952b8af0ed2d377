package observer_test

import (
	"fmt"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/observer"
)

// However many changes there are, they queue one microtask, which delivers them together.
func ExampleMutations() {
	document := dom.NewDocument()
	list, item := document.CreateElement("ul"), document.CreateElement("li")

	var microtasks []func()
	mutations := observer.NewMutations(document, func(run func()) { microtasks = append(microtasks, run) })
	watcher := mutations.NewObserver(func(records []*observer.MutationRecord) {
		for _, record := range records {
			fmt.Println(record.Type, "of", record.Target)
		}
	})
	if err := watcher.Observe(list, observer.MutationOptions{ChildList: true, Attributes: true, Subtree: true}); err != nil {
		panic(err)
	}

	if err := list.AppendChild(item); err != nil {
		panic(err)
	}
	item.SetAttr("title", "first")
	fmt.Println(len(microtasks), "microtask")
	microtasks[0]()
	// Output:
	// 1 microtask
	// childList of ul
	// attributes of li
}
