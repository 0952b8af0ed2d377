package render_test

import (
	"fmt"
	"log"

	"github.com/frameloop/frameloop/browser"
)

func Example() {
	const html = `<!doctype html><div id="box" style="width: 50%; height: 40px; background: teal"></div>`
	page, err := browser.OpenSource("page.html", html, browser.Options{})
	if err == nil {
		err = page.Load()
	}
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()

	view := page.View()
	box := view.ElementAt(20, 20)
	rect, _ := view.Rect(box)
	fmt.Println(box, rect, view.Image(1).At(20, 20))
	// Output: div#box {8 8 392 40} {0 128 128 255}
}
