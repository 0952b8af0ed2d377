package export

import "github.com/frameloop/frameloop/internal/view/words"

// reportTexts returns the words of the page itself. Its script fills each {place}.
func reportTexts(l words.Language) map[string]string {
	texts := map[string]string{}
	for name, text := range map[string]words.Message{
		"steps":       words.Say("export.report.steps"),
		"step":        words.Say("export.report.step"),
		"first":       words.Say("export.report.first"),
		"firstTip":    words.Say("export.report.first-tip"),
		"back":        words.Say("export.report.back"),
		"backTip":     words.Say("export.report.back-tip"),
		"next":        words.Say("export.report.next"),
		"nextTip":     words.Say("export.report.next-tip"),
		"last":        words.Say("export.report.last"),
		"lastTip":     words.Say("export.report.last-tip"),
		"play":        words.Say("export.report.play"),
		"pause":       words.Say("export.report.pause"),
		"playTip":     words.Say("export.report.play-tip"),
		"by":          words.Say("export.report.by"),
		"noScript":    words.Say("export.report.no-script"),
		"source":      words.Say("export.report.source"),
		"page":        words.Say("export.report.page"),
		"stale":       words.Say("export.report.stale"),
		"unpainted":   words.Say("export.report.unpainted"),
		"unprinted":   words.Say("export.report.unprinted"),
		"footer":      words.Say("export.report.footer"),
		"earlier":     words.Say("export.report.earlier").Text("number", "{number}"),
		"more":        words.Say("export.report.more").Text("number", "{number}"),
		"due":         words.Say("export.report.due").Text("time", "{time}"),
		"clock":       words.Say("export.report.clock").Text("time", "{time}").Text("step", "{step}").Text("steps", "{steps}"),
		"line":        words.Say("panes.findings.line").Text("line", "{line}"),
		"empty":       words.Say("panes.empty"),
		"console":     words.Say("panes.console.title"),
		"loop":        words.Say("panes.thread.main"),
		"byStatement": words.Say("panes.grain.statement"),
		"byCallback":  words.Say("panes.grain.callback"),
		"byTask":      words.Say("panes.grain.task"),
		"byFrame":     words.Say("panes.grain.frame"),
		"idle":        words.Say("panes.stage.idle"),
		"task":        words.Say("panes.stage.task"),
		"callback":    words.Say("panes.stage.callback"),
		"ticks":       words.Say("panes.stage.ticks"),
		"microtasks":  words.Say("panes.stage.microtasks"),
		"raf":         words.Say("panes.stage.raf"),
		"style":       words.Say("panes.stage.style"),
		"layout":      words.Say("panes.stage.layout"),
		"paint":       words.Say("panes.stage.paint"),
	} {
		texts[name] = text.In(l)
	}
	return texts
}
