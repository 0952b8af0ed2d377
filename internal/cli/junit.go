package cli

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/run/check"
	"github.com/frameloop/frameloop/internal/view/export"
	"github.com/frameloop/frameloop/internal/view/words"
)

// writeJUnit writes the jobs' reports with no local folder's path in them.
func writeJUnit(w io.Writer, jobs []check.Job, reports []check.Report, l words.Language) error {
	var names export.Names
	for _, job := range jobs {
		hideFolders(&names, job.Config)
	}
	reports = slices.Clone(reports)
	for i, name := range caseNames(jobs) {
		reports[i].File = name
	}
	var document bytes.Buffer
	if err := check.WriteJUnit(&document, reports, l); err != nil {
		return err
	}
	return names.XML(w, document.Bytes())
}

// caseNames returns a short name for each job's file. Where two files would share one, each gets
// the names of as many of its folders as tell them apart.
func caseNames(jobs []check.Job) []string {
	names, above := make([]string, len(jobs)), make([]string, len(jobs))
	for i, job := range jobs {
		if names[i] = job.Config.File; !filepath.IsLocal(names[i]) {
			path, _ := filepath.Abs(job.Config.File) // with no working folder, the name stays short
			names[i] = export.NameWithin(rootOf(job.Config), job.Config.File)
			above[i] = strings.TrimSuffix(filepath.ToSlash(path), names[i])
		}
	}
	for grown := true; grown; {
		grown = false
		owner, shared := map[string]string{}, map[string]bool{}
		for i, name := range names {
			other, seen := owner[name]
			owner[name], shared[name] = above[i], shared[name] || seen && other != above[i]
		}
		for i, name := range names {
			if folders := strings.TrimSuffix(above[i], "/"); shared[name] && folders != "" {
				above[i] = folders[:strings.LastIndexByte(folders, '/')+1]
				names[i], grown = folders[len(above[i]):]+"/"+name, true
			}
		}
	}
	return names
}
