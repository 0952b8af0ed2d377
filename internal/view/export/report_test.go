package export_test

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
)

const markupPage = `<p>Ready</p><script>
console.log('<\/script><script>document.title = "escaped"<\/script><!-- <img src=x> 你好');
setTimeout(function later() { console.log('later') }, 30);
</script>`

func TestReportHoldsNoMarkupOfTheUsers(t *testing.T) {
	report := exported(t, export.NewReport("<b>.html", words.English), markupPage)
	if bytes.Count(report, []byte("</script")) != 2 || regexp.MustCompile(`<b>|<!--|<img src|https?:`).Match(report) {
		t.Errorf("the report holds markup or a link that is not its own:\n%s", report)
	}
}

func TestReportSaysWhatItLeavesOut(t *testing.T) {
	report := string(exported(t, export.NewReport("long", words.English), `<script>
		for (let i = 0; i < 5000; i++) {}
		console.log('after the loop');
		(async () => { for (let i = 0; i < 20000; i++) await i })();
	</script>`))
	for _, want := range []string{"leaves out this callback", `"text":"after the loop"`, "holds only its first"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

// driver steps through a report as a reader would, and writes down what it sees.
const driver = `<script>
const seen = [], text = (id) => document.getElementById(id).innerText.trim();
const press = (key) => dispatchEvent(new KeyboardEvent('keydown', { key }));
const look = () => ['clock', 'why', 'queues', 'console'].map(text).join('|') + document.getElementById('picture').hidden;
for (; !document.getElementById('next').disabled; press('ArrowRight')) seen.push(look());
const end = [document.title, text('console'), 'picture ' + !document.getElementById('picture').hidden];
end.push('queued ' + seen.some((view) => view.includes('setTimeout 30 ms · later')));
end.push('backwards ' + seen.reverse().every((view) => (document.getElementById('back').click(), look() === view)));
document.documentElement.textContent = end.join('\n');
</script>`

func TestReportInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "report.html")
	if err := os.WriteFile(file, append(exported(t, export.NewReport("page.html", words.English), markupPage), driver...), 0o600); err != nil {
		t.Fatal(err)
	}
	dump, err := exec.CommandContext(t.Context(), chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+dir, "--dump-dom", file).Output()
	if err != nil {
		t.Fatal(err)
	}
	want := `page.html · frameloop
</script><script>document.title = "escaped"</script><!-- <img src=x> 你好
later
picture true
queued true
backwards true`
	if got := html.UnescapeString(string(dump)); !strings.Contains(got, want) {
		t.Errorf("Chromium shows\n%.2000s\nwant\n%s", got, want)
	}
}
