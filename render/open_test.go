package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/render"
)

func TestOpenGivesWhatALoadedPageShows(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 30, 20))); err != nil {
		t.Fatal(err)
	}
	held := fstest.MapFS{
		"site/index.html": {Data: []byte(`<!doctype html><base href="assets/"><link rel=stylesheet href=main.css>
			<style>@import "late.css";</style><p>Some text</p><img src=black.png><div></div><div hidden></div>`)},
		"site/assets/main.css":  {Data: []byte(`@import "more.css"; body { margin: 0 } div { height: 9px; background: url(black.png) }`)},
		"site/assets/more.css":  {Data: []byte(`p { margin: 0; height: 40px }`)},
		"site/assets/late.css":  {Data: []byte(`img { display: block }`)},
		"site/assets/black.png": {Data: picture.Bytes()},
	}
	view, err := render.Open("site/index.html", render.Options{FS: held, Width: 200})
	if err != nil {
		t.Fatal(err)
	}
	const want = "[{p {0 0 200 40}} {img {0 40 30 20}} {div {0 60 200 9}}]"
	if boxes, err := view.Boxes("body *"); fmt.Sprint(boxes) != want {
		t.Errorf("got %v and %v, want %s", boxes, err, want)
	}
	page, err := browser.Open("site/index.html", browser.Options{FS: held, Width: 200})
	if err == nil {
		err = page.Load()
	}
	if err != nil || !bytes.Equal(view.Image(1).Pix, page.Screenshot().Pix) {
		t.Errorf("the pixels differ from the page's (%v)", err)
	}
}

func TestOpenNamesWhatItCannotLoad(t *testing.T) {
	options := render.Options{FS: fstest.MapFS{"text.png": {Data: []byte("text")}}, Mocks: map[string]string{"/meant.css": ":404"}}
	for html, want := range map[string]string{
		`<link rel=stylesheet href=gone.css>`: "gone.css",
		`<style>@import "gone.css";</style>`:  "gone.css",
		`<img src=gone.png>`:                  "gone.png",
		`<img src=text.png>`:                  "cannot show text.png",
		`<img src=blob:x>`:                    "blob:x",
		`<link rel=stylesheet href=meant.css><img><script src=gone.js></script>`: "<nil>",
	} {
		if _, err := render.OpenSource("a.html", html, options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %s", html, err, want)
		}
	}
}
