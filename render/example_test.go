package render_test

import (
	"fmt"
	"log"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/render"
)

func ExampleOpenSource() {
	view, err := render.OpenSource("cards.html", `<!doctype html>
		<style>
			body { margin: 0; display: flex; gap: 20px }
			div { flex: 1; height: 50px; background: teal }
			#wide { flex: 2; background: gold }
		</style>
		<div id="narrow"></div><div id="wide"></div>`, render.Options{Width: 320, Height: 100})
	if err != nil {
		log.Fatal(err)
	}
	boxes, err := view.Boxes("div")
	if err != nil {
		log.Fatal(err)
	}
	pixels := view.Image(1) // ready for png.Encode
	for _, box := range boxes {
		fmt.Println(box.Element, box.Rect, pixels.At(int(box.X), int(box.Y)))
	}
	// Output:
	// div#narrow {0 0 100 50} {0 128 128 255}
	// div#wide {120 0 200 50} {255 215 0 255}
}

// A page that runs scripts has a view too.
func ExampleView() {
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
