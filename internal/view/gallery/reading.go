package gallery

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An Entry is an example as a list shows it. [Read] gives its lesson.
type Entry struct {
	Name     string `json:"name"`
	Chapter  string `json:"chapter"`
	Title    string `json:"title"`
	Question string `json:"question"`
	Text     Text   `json:"text"`
}

// Entries returns the examples in teaching order.
func Entries(l words.Language) (entries []Entry) {
	for _, e := range All() {
		entries = append(entries, Entry{e.Name(), e.Chapter.In(l), e.Title.In(l), e.Question.In(l), Text{Name: e.File, Source: e.SourceIn(l), Host: e.Host}})
	}
	return entries
}

// A Text is what an editor holds.
type Text struct {
	// Name is the file or the example that it began as.
	Name   string `json:"name"`
	Source string `json:"source"`
	// Saved says that Name is a file of the user's own, whose extension tells what kind of script it is.
	Saved bool `json:"saved,omitzero"`
	// Untouched says that the text is as it was given under Name, which then decides alone, as it does for run.
	Untouched bool `json:"untouched,omitzero"`
	// Host is the one that is chosen. It is empty for the browser.
	Host string `json:"host,omitzero"`
}

// A Reading says how to run a text, and what to ask about it.
type Reading struct {
	// File is the name to run it under, and Host the host to run it on.
	File string `json:"file"`
	Page bool   `json:"page"`
	Host string `json:"host"`
	// Offer is another host, if the text needs one.
	Offer *Offer `json:"offer,omitzero"`
	// Lesson is an unedited example's, or the question in a comment.
	Lesson *Lesson `json:"lesson,omitzero"`
}

// An Offer is a host to switch to with one click.
type Offer struct {
	Host   string `json:"host"`
	Text   string `json:"text"`
	Button string `json:"button"`
}

// A Lesson is a question to answer before playing. A viewer keeps Answer back until it is asked for.
type Lesson struct {
	// Example and Title are empty, and so is Answer, for a question in a comment.
	Example  string `json:"example,omitzero"`
	Title    string `json:"title,omitzero"`
	Question string `json:"question"`
	Answer   string `json:"answer,omitzero"`
	// Do is the input that the question asks for, as --do actions.
	Do []string `json:"do,omitzero"`
	// Held says to start paused, since the program would give the answer by itself.
	Held bool `json:"held"`
}

const (
	browserHost = "browser"
	nodeHost    = "node"
	// longestQuestion is in letters.
	longestQuestion = 400
)

// Read works out what a text is.
func Read(t Text, l words.Language) Reading {
	r := Reading{File: t.Name, Host: t.Host}
	var code script
	if !startsWithTag.MatchString(t.Source) {
		code = scan(t.Source)
	}
	if example, ok := exampleOf(t); ok {
		r.Lesson = &Lesson{example.Name(), example.Title.In(l), example.Question.In(l), example.Watch.In(l), example.Do, len(example.Do) == 0}
	} else {
		if question := questionIn(t.Source); question != "" {
			r.Lesson = &Lesson{Question: question, Held: true}
		}
		if !t.Untouched {
			r.File = strings.TrimSuffix(t.Name, path.Ext(t.Name)) + extensionOf(t, code)
		}
	}
	if r.Page = files.IsHTML(r.File); r.Page || r.Host == "" {
		r.Host = browserHost
	}
	switch {
	case r.Page:
	case r.Host == browserHost && code.needsNode != "":
		r.Offer = &Offer{nodeHost, words.Say("lesson.needs-node").Text("name", code.needsNode).In(l), l.Say("lesson.run-on-node")}
	case r.Host != browserHost && code.needsBrowser != "" && code.needsNode == "":
		r.Offer = &Offer{browserHost, words.Say("lesson.needs-browser").Text("name", code.needsBrowser).In(l), l.Say("lesson.run-in-browser")}
	}
	return r
}

// exampleOf returns the example that a text still is, in whatever language its comments are.
func exampleOf(t Text) (Example, bool) {
	e, ok := Find(t.Name)
	return e, ok && !t.Saved && slices.ContainsFunc(words.Languages(), func(l words.Language) bool { return e.SourceIn(l) == t.Source })
}

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`(?:\\\\.|[^`\\\\])*`"

var (
	startsWithTag = regexp.MustCompile(`^[\s\p{Z}\x{feff}]*<[a-zA-Z!?]`)
	notCode       = regexp.MustCompile(quoted + `|//.*|/\*(?s:.*?)\*/`)
	tag           = regexp.MustCompile(`(?i)</[a-z][a-z0-9-]*>|<(?:script|br|hr|img|input)[\s/>]`)
	// A string is matched too, so that a comment inside one is passed over.
	questions = regexp.MustCompile(quoted + `|//\s*` + asks + `(.*)|/\*[\s*]*` + asks + `((?s:.*?))\*/|<!--\s*` + asks + `((?s:.*?))-->`)
	margin    = regexp.MustCompile(`\n\s*\*`)
)

const asks = `(?:(?i:question)|问题)\s*[:：]`

func extensionOf(t Text, code script) string {
	own := path.Ext(t.Name)
	wasPage := files.IsHTML(t.Name)
	switch {
	case strings.HasSuffix(own, "x"): // JSX has tags of its own
		return own
	case startsWithTag.MatchString(t.Source), !code.parses && tag.MatchString(notCode.ReplaceAllString(t.Source, "")):
		if wasPage {
			return own
		}
		return ".html"
	case !strings.ContainsAny(t.Source, "(=;"), t.Saved && !wasPage: // a few words could be either
		return own
	case code.module:
		return ".mjs"
	case !code.parses && !wasPage: // a slip of the keys does not change what it is
		return own
	}
	return ".js"
}

// questionIn returns the first comment that begins with "Question:", as one line.
func questionIn(source string) string {
	for _, match := range questions.FindAllStringSubmatch(source, -1) {
		if fields := strings.Fields(match[1] + margin.ReplaceAllString(match[2], " ") + match[3]); len(fields) > 0 {
			return words.Shorten(strings.Join(fields, " "), longestQuestion)
		}
	}
	return ""
}
